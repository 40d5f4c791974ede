import { type Node, Shape } from "../../api/types";
import { iconOf } from "../icons/choice";
import { replicaMark } from "../kinds";
import { look, shapeLook, type TextStyle } from "../look";
import { rectOf } from "./rect";

/** The scales tried, in turn, for the text of a node that was given too small a size. */
const SCALES = [1, 0.92, 0.84, 0.76];
const LEAST_SCALE = 0.68;
/** The longest kicker and word that a measured node keeps whole, as multiples of its wrap width. */
const LONGEST_KICKER = 1.5;
const LONGEST_WORD = 2;
/** Lines break after a space, `-`, `/` or `_`, and after a CJK character. */
const BREAKS = /(?<=[\s\-/_\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}])/u;
/** The server allows this much for other fonts. With the same, lines break as in an export. */
const SLACK = 1.04;

interface FittedText {
  kicker: string;
  style: TextStyle;
  scale: number;
  width: number;
  offsetY: number;
  /** The number of lines to keep, if there is no room for all of them. */
  cut?: number;
  /** Beside the text, or else in the kicker's line. */
  icon?: { name: string; beside: boolean; size: number; gap: number };
}

const ruler = document.createElement("canvas").getContext("2d");

export function textWidth(text: string, { weight, size, letterSpacing }: TextStyle): number {
  if (!ruler) return 0;
  ruler.font = `${weight} ${size}px ${look.fontFamily}`;
  return ruler.measureText(text).width * SLACK + letterSpacing * text.length;
}

function widest(lines: string[], style: TextStyle): number {
  return Math.max(0, ...lines.map((line) => textWidth(line.trim(), style)));
}

/** Breaks text into lines no wider than `width`. Only a word too wide for a line of its own is cut. */
function wrap(text: string, style: TextStyle, width: number): string[] {
  const fits = (line: string) => textWidth(line.trimEnd(), style) <= width;
  return text
    .trim()
    .split("\n")
    .flatMap((paragraph) => {
      if (fits(paragraph)) return paragraph;
      const lines = [];
      let line = "";
      for (const piece of paragraph.split(BREAKS).flatMap((word) => (fits(word) ? word : Array.from(word)))) {
        if (line && !fits(line + piece)) {
          lines.push(line);
          line = "";
        }
        line += piece;
      }
      return [...lines, line];
    });
}

function shorten(text: string, style: TextStyle, width: number): string {
  if (textWidth(text, style) <= width) return text;
  return `${wrap(text, style, width - style.size)[0]?.trimEnd() ?? ""}…`;
}

/** A kicker that is too long gives way to the number of replicas after it. */
function kickerLine(kicker: string, replicas: string, width: number): string {
  const style = look.text.kicker;
  const tail = replicas && ` ${replicas}`;
  return (shorten(kicker.toUpperCase(), style, width - textWidth(tail, style)) + tail).trim();
}

/**
 * How a node's text fits its size: set smaller if need be, then without its kicker, and at last cut short.
 * Its icon goes beside it, else in the kicker's line, else nowhere, and never costs the text anything.
 */
export function fitText(node: Node): FittedText {
  const metrics = shapeLook(node.shape);
  const { textShare, padding, textOffsetY } = metrics;
  const rect = rectOf(node);
  // The taller a pill, the deeper its round ends cut into the corners of the text.
  const ends =
    node.shape === Shape.PILL ? Math.max(0, Math.min(rect.height, rect.width / 2) - metrics.minHeight) : 0;
  const width = Math.max(rect.width * textShare.x - 2 * padding.x - ends, rect.width / 2) + 0.01;
  const height = rect.height * textShare.y - 2 * padding.y + 0.01;
  const style = node.shape === Shape.TEXT ? look.text.note : look.text.label;
  const [kicker, replicas] = node.shape === Shape.TEXT ? ["", ""] : [node.kicker, replicaMark(node.replicas)];

  const heightOf = (lines: string[], hasKicker = Boolean(kicker || replicas)) =>
    lines.length * style.lineHeight + (hasKicker ? look.text.kicker.lineHeight : 0);
  const word = widest(node.label.split(BREAKS), style);
  const fitsAt = (scale: number) => heightOf(wrap(node.label, style, width / scale)) * scale <= height;
  // Shrink to keep a word whole, unless it is too long for any node of ordinary size.
  const keepsWordAt = (scale: number) => word * scale <= width || word > LONGEST_WORD * metrics.wrapWidth;
  const scale = SCALES.find((it) => keepsWordAt(it) && fitsAt(it)) ?? LEAST_SCALE;
  const plain = { kicker: "", style, scale, width, offsetY: textOffsetY };
  if (!fitsAt(scale)) return { ...plain, cut: Math.max(1, Math.floor(height / (style.lineHeight * scale))) };
  plain.kicker = kickerLine(kicker, replicas, width / scale);

  const name = iconOf(node);
  if (!name) return plain;
  // From here on, lengths are those before scaling.
  const [across, down] = [width / scale, height / scale];
  const { size, gap, smallSize, smallGap } = look.icon;
  const kickerWidth = (line: string) => textWidth(line, look.text.kicker);
  if ("iconWidth" in metrics) {
    const rest = across - metrics.iconWidth;
    const lines = wrap(node.label, style, rest);
    const line = kickerLine(kicker, replicas, rest);
    // What is too long for this node and for any measured one is cut with or without an icon.
    const isNoWorse = (length: number, wraps: number) =>
      length <= rest || length > Math.max(across, wraps * metrics.wrapWidth);
    const fits =
      Math.max(heightOf(lines), size) <= down &&
      isNoWorse(kickerWidth(kickerLine(kicker, replicas, Infinity)), LONGEST_KICKER) &&
      isNoWorse(word, LONGEST_WORD);
    if (fits) {
      const icon = { name, beside: true, size: size * scale, gap: gap * scale };
      return {
        ...plain,
        kicker: line,
        width: Math.max(widest(lines, style), kickerWidth(line)) * scale,
        icon,
      };
    }
  }
  const fitsInKicker =
    smallSize + smallGap + kickerWidth(plain.kicker) <= across &&
    heightOf(wrap(node.label, style, across), true) <= down;
  return fitsInKicker
    ? { ...plain, icon: { name, beside: false, size: smallSize * scale, gap: smallGap * scale } }
    : plain;
}
