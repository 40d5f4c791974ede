// The rule of `shared/catalogue/src/icon/choice.rs`, which explains it. Both are held to `cases.json`.
import choices from "../../../../shared/catalogue/icons/choices.json";
import { type Node, Shape } from "../../api/types";
import {
  inferKind,
  kindOfLabel,
  leadingTechnology,
  lengths,
  roleOf,
  statedKind,
  technology,
  type Technology,
  unambiguous,
  words,
} from "./catalogue";

const MARKS: Partial<Record<string, string>> = choices.marks;

/** The name of a component's icon: its technology's mark, else its kind's glyph. */
export function iconOf(node: Node): string | undefined {
  if (node.shape === Shape.TEXT) return undefined;
  const found = technologyOf(node);
  const byShape = node.shape === Shape.CYLINDER ? "database" : undefined;
  return (found && MARKS[found.name]) ?? inferKind(node) ?? found?.kind ?? byShape;
}

function technologyOf(node: Node): Technology | undefined {
  if (node.technology.trim()) return stated(node.technology);
  if (hasAny(bareWords(node.label), choices.clouds)) return undefined;
  const inBrackets = /\(([^(]*)\)\s*$/.exec(node.label)?.[1] ?? "";
  const [byLabel, kind] = [named(node.label), statedKind(node)];
  const fitsKind = !kind || !byLabel?.kind || roleOf(kind) === roleOf(byLabel.kind);
  return technology(inBrackets) ?? named(node.kicker) ?? (fitsKind ? byLabel : undefined);
}

function stated(text: string): Technology | undefined {
  const all = bareWords(text);
  if (hasAny(all, choices.clouds)) return undefined;
  const ofLength = (length: number) =>
    all.slice(length - 1).map((_, start) => {
      const phrase = all.slice(start, start + length);
      return start === 0 ? technology(phrase.join(" ")) : unambiguous(phrase);
    });
  return lengths(all).flatMap(ofLength).find(Boolean);
}

function named(text: string): Technology | undefined {
  const all = bareWords(text);
  if (/^[\d.]+$/.test(all.at(-1) ?? "")) all.pop();
  if (hasAny(all, choices.clouds) || hasAny(all, choices.linkingWords)) return undefined;
  const atStart = (length: number) => {
    const [found, rest] = [unambiguous(all.slice(0, length)), all.slice(length)];
    if (!found || rest.every((word) => choices.neutralNouns.includes(word))) return found;
    const said = kindOfLabel(rest.join(" "));
    return said && found.kind && roleOf(said) === roleOf(found.kind) ? found : undefined;
  };
  const atEnd = (length: number) => unambiguous(all.slice(-length));
  const found =
    lengths(all).map(atEnd).find(Boolean) ??
    lengths(all).map(atStart).find(Boolean) ??
    leadingTechnology(text);
  return found && !choices.commonNames.includes(found.name) ? found : undefined;
}

const bareWords = (text: string) => words(text.replace(/[,;:()[\]]/g, " "));
const hasAny = (all: string[], list: string[]) => all.some((word) => list.includes(word));
