import { type Node, Shape } from "../../api/types";
import { replicaMark } from "../kinds";
import { look, shapeLook, type TextStyle } from "../look";
import { rectOf } from "./rect";

/** The scales tried, in turn, for the text of a node that was given too small a size. */
const SCALES = [1, 0.92, 0.84, 0.76];
const LEAST_SCALE = 0.68;
/** Lines break after a space, `-`, `/` or `_`, and after a CJK character. */
const BREAKS = /(?<=[ \-/_\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}])/u;

const ruler = document.createElement("canvas").getContext("2d");

function textWidth(text: string, { weight, size, letterSpacing }: TextStyle): number {
  if (!ruler) return 0;
  ruler.font = `${weight} ${size}px ${look.fontFamily}`;
  return ruler.measureText(text).width + letterSpacing * text.length;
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

/** How a node's text fits its size: set smaller if need be, then without its kicker, and at last cut short. */
export function fitText(node: Node) {
  const { textShare, padding, textOffsetY } = shapeLook(node.shape);
  const rect = rectOf(node);
  const width = Math.max(rect.width * textShare.x - 2 * padding.x, rect.width / 2);
  const height = rect.height * textShare.y - 2 * padding.y + 0.01;
  const style = node.shape === Shape.TEXT ? look.text.note : look.text.label;
  const [kicker, replicas] = node.shape === Shape.TEXT ? ["", ""] : [node.kicker, replicaMark(node.replicas)];

  const fitsAt = (scale: number) => {
    const lines = wrap(node.label, style, width / scale).length;
    return (
      (lines * style.lineHeight + (kicker || replicas ? look.text.kicker.lineHeight : 0)) * scale <= height
    );
  };
  const fitting = [...SCALES, LEAST_SCALE].find(fitsAt);
  const scale = fitting ?? LEAST_SCALE;
  return {
    kicker: fitting ? kickerLine(kicker, replicas, width / scale) : "",
    style,
    scale,
    width,
    /** The number of lines to keep, if there is no room for all of them. */
    cut: fitting ? undefined : Math.max(1, Math.floor(height / (style.lineHeight * scale))),
    offsetY: textOffsetY,
  };
}
