// What `shared/catalogue` can tell from a component's text, read from the same files.
import data from "../../../../shared/catalogue/data/categories/data.toml";
import external from "../../../../shared/catalogue/data/categories/external.toml";
import runtime from "../../../../shared/catalogue/data/categories/runtime.toml";
import images from "../../../../shared/catalogue/data/images.toml";
import { kinds } from "../../../../shared/catalogue/data/kinds.json";
import choices from "../../../../shared/catalogue/icons/choices.json";
import { Kind, type Node } from "../../api/types";

/** A kind is given by its id, such as `object-store`. */
export interface Technology {
  name: string;
  kind?: string;
  aliases?: string[];
  ambiguous?: string[];
}

interface Category {
  kind?: string;
  kicker?: string;
  terms?: string[];
  nouns?: string[];
  technologies?: Technology[];
}

/** In words. */
export const LONGEST_PHRASE = 4;

export const words = (text: string) => text.toLowerCase().match(/[^\s\-_/]+/g) ?? [];
export const key = (text: string) => words(text).join(" ");

const categories = ([runtime, data, external] as { category: Category[] }[]).flatMap((file) => file.category);
const technologies = categories.flatMap(({ kind, technologies = [] }) =>
  technologies.map((it) => ({ kind, ...it })),
);
const spellings = ({ name, aliases = [] }: Technology) => [name, ...aliases];

/** Phrases to their kinds. Where two are equal the last wins. */
function index(entries: { phrases: (string | undefined)[]; kind?: string }[]) {
  return new Map(
    entries.flatMap(({ phrases, kind }) =>
      phrases.flatMap((it) => (it && kind ? [[key(it), kind] as const] : [])),
    ),
  );
}

const BY_SPELLING = new Map(technologies.flatMap((it) => spellings(it).map((text) => [key(text), it])));
const ENDINGS = index(
  [
    ...kinds.map(({ id, kicker, shapeNouns = [] }) => ({ kind: id, phrases: [...shapeNouns, kicker] })),
    ...categories.map(({ kind, terms = [], nouns = [] }) => ({ kind, phrases: [...terms, ...nouns] })),
    ...technologies.map((it) => ({
      kind: it.kind,
      phrases: spellings(it).filter((text) => !it.ambiguous?.includes(text)),
    })),
  ].reverse(),
);
const KICKERS = index(
  [...(images as { class: Category[] }).class, ...categories].map(({ kind, kicker }) => ({
    kind,
    phrases: [kicker ?? kinds.find(({ id }) => id === kind)?.kicker],
  })),
);

/** The technology that the whole of `text` spells. */
export function technology(text: string): Technology | undefined {
  return BY_SPELLING.get(key(text));
}

export function roleOf(kind: string): string | undefined {
  return kinds.find(({ id }) => id === kind)?.role;
}

export function statedKind({ kind }: Node): string | undefined {
  return kinds.find(({ id }) => id.toUpperCase().replace("-", "_") === Kind[kind])?.id;
}

/** Only a name's ending counts, since a "Queue worker" is not a queue. */
export function kindOfLabel(label: string): string | undefined {
  const last = words(label).slice(-LONGEST_PHRASE);
  return (
    last.map((_, start) => ENDINGS.get(last.slice(start).join(" "))).find(Boolean) ?? technology(label)?.kind
  );
}

function kindOfTechnology(text: string): string | undefined {
  const withoutVersion = text.replace(/ [\d.]*$/, "");
  return [text, withoutVersion].map((it) => (technology(it) ?? { kind: kindOfLabel(it) }).kind).find(Boolean);
}

/** The kind that a component states, else the one that its technology, kicker or label suggests. */
export function inferKind(node: Node): string | undefined {
  return (
    statedKind(node) ??
    kindOfTechnology(node.technology) ??
    KICKERS.get(key(node.kicker)) ??
    kindOfLabel(node.kicker) ??
    kindOfLabel(node.label) ??
    looseKind(node.label)
  );
}

// The rest is the rule of `shared/catalogue/src/name.rs`, which explains it.

const withoutRemark = (label: string) => label.split(/[([:]| [-–—|] /)[0] ?? "";

function looseKind(label: string): string | undefined {
  const name = withoutRemark(label);
  const isEnding = (ending: string) => ` ${key(name)}`.endsWith(` ${ending}`);
  return (
    kindOfLabel(name) ??
    leadingTechnology(label)?.kind ??
    kinds.find(({ looseNames = [] }) => looseNames.some(isEnding))?.id
  );
}

export function leadingTechnology(label: string): Technology | undefined {
  const name = withoutRemark(label);
  const all = words(name);
  const length = lengths(all).find((it) => unambiguous(all.slice(0, it))) ?? 0;
  const [found, rest] = [unambiguous(all.slice(0, length)), all.slice(length)];
  if (!found?.kind) return undefined;
  const last = rest.at(-1) ?? "";
  const isOther =
    (/[eo]r$/.test(last) && !choices.neutralNouns.includes(last)) ||
    rest.some((word) => choices.activities.includes(word) || choices.linkingWords.includes(word)) ||
    [label, name].map(kindOfLabel).some((said) => said !== undefined && said !== found.kind);
  const isBacking =
    found.kind === "observability" ||
    (found.kind !== "secrets" && ["ROLE_DATA", "ROLE_MESSAGING"].includes(roleOf(found.kind) ?? ""));
  return isBacking && !isOther ? found : undefined;
}

export function unambiguous(phrase: string[]): Technology | undefined {
  const text = phrase.join(" ");
  const found = technology(text);
  return found?.ambiguous?.some((word) => key(word) === text) ? undefined : found;
}

/** The lengths that a phrase of these words can have, longest first. */
export function lengths(all: string[]): number[] {
  return all
    .slice(0, LONGEST_PHRASE)
    .map((_, index) => index + 1)
    .reverse();
}
