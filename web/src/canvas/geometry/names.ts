import { look } from "../look";
import { bounds, centre, holds, overlap, type Rect } from "./rect";

/** A group's frame, or the box that it is collapsed to. */
export interface Area extends Rect {
  id: string;
  label: string;
  /** The label's width in `NAME_TEXT`. */
  textWidth: number;
  collapsed: boolean;
}

/** Where a name is drawn, and at how many times its own size. */
interface Spot extends Rect {
  scale: number;
}

export const NAME_TEXT = { ...look.text.group, size: 13, lineHeight: 16, letterSpacing: 0 };
/** The plate around the text, and the least of it that is worth showing when it is cut. See views.css. */
const PLATE = { height: 18, padding: 12, shortest: 56 };
/** The sizes that are tried in turn, from 13 down to 9 pixels on the screen. */
const SIZES = [1, 0.88, 0.78, 0.7];
/** From this scale only the two smallest are, which leaves places for more names. */
const CROWDED_SCALE = 3.3;
/** From this scale components are specks, and a name that has no other place may lie over its own. */
const SPECKS_SCALE = 6.5;
/** A group that is narrower than this on the screen is too small to tell from its name. */
const LEAST_WIDTH = 14;
const INSET = 6;
/** How far a name may reach past the picture's side. A fitted picture has a margin of twice this. */
const OVERHANG = 8;

/**
 * Where each group's name goes when the picture is shrunk `scale` times: on its box, or at the top of its frame.
 * It covers no component, no other name and no group but those around its own. Larger groups choose first, and a
 * name that finds no place is left out.
 */
export function placeNames(areas: Area[], components: Rect[], scale: number): (Area & Spot)[] {
  const everything = [...areas, ...components];
  const picture = bounds(everything);
  const placed: (Area & Spot)[] = [];
  for (const area of areas.toSorted((a, b) => b.width * b.height - a.width * a.height || a.x - b.x)) {
    if (!picture || area.width < LEAST_WIDTH * scale) continue;
    const isNear = (other: Rect) => overlap(area, other, (area.textWidth + PLATE.padding) * scale);
    const names = placed.filter(isNear);
    const others = everything.filter((other) => isNear(other) && !surrounds(other, area));
    const strangers = others.filter((other) => !surrounds(area, other));
    const firstClear = (spots: Spot[], obstacles: Rect[]) =>
      spots
        .map((spot) => keptIn(picture, spot))
        .find((spot) => ![...names, ...obstacles].some((other) => overlap(spot, other, 0)));

    const spot =
      firstClear(area.collapsed ? onBox(area, scale) : onTitle(area, scale, names), others) ??
      (scale >= SPECKS_SCALE ? firstClear(overMembers(area, scale), strangers) : undefined);
    if (spot) placed.push({ ...area, ...spot });
  }
  return placed;
}

type Plate = Omit<Spot, "x" | "y">;

/** A name's plates, the best first: those no wider than its group, or else the smallest, whole and then cut. */
function plates(area: Area, scale: number): Plate[] {
  const sizes = scale < CROWDED_SCALE ? SIZES : SIZES.slice(-2);
  const whole = sizes
    .map((size) => size * scale)
    .map((scale) => ({
      scale,
      width: (area.textWidth + PLATE.padding) * scale,
      height: PLATE.height * scale,
    }));
  const fitting = whole.filter(({ width }) => width <= area.width);
  if (fitting.length > 0) return fitting;
  const smallest = whole.slice(-1);
  const cut = smallest.map((plate) => ({
    ...plate,
    width: Math.min(plate.width, Math.max(area.width, PLATE.shortest * plate.scale)),
  }));
  return [...smallest, ...cut];
}

function onBox(area: Area, scale: number): Spot[] {
  return plates(area, scale).flatMap((plate) =>
    across(area, plate).map((x) => ({ ...plate, x, y: centre(area).y - plate.height / 2 })),
  );
}

/** Within the title's band if it fits there. Else it grows upwards, and moves along to pass other `names`. */
function onTitle(area: Area, scale: number, names: Rect[]): Spot[] {
  const band = look.group.titleHeight;
  const all = plates(area, scale);
  return [...all.filter(({ height }) => height <= band), ...all].flatMap((plate) => {
    const slack = area.width - plate.width;
    const starts = [area.x + Math.min(INSET, slack / 2), ...names.map(({ x, width }) => x + width + INSET)];
    const columns =
      slack < 0 ? across(area, plate) : starts.filter((x) => x >= area.x && x <= area.x + slack);
    const room = band - plate.height;
    // Astride the frame's edge, it leaves the band to the name of a group inside.
    const rows = room >= 0 ? [room / 2] : [Math.min(room - 1, -plate.height / 2), room - 1];
    return columns.flatMap((x) => rows.map((down) => ({ ...plate, x, y: area.y + down })));
  });
}

function overMembers(area: Area, scale: number): Spot[] {
  return plates(area, scale).flatMap((plate) => across(area, plate).map((x) => ({ ...plate, x, y: area.y })));
}

/** Centred on the area, flush with its left, and flush with its right. */
function across(area: Rect, { width }: Plate): number[] {
  return [0.5, 0, 1].map((share) => area.x + share * (area.width - width));
}

function keptIn({ x, width }: Rect, spot: Spot): Spot {
  const overhang = OVERHANG * spot.scale;
  return { ...spot, x: Math.max(x - overhang, Math.min(spot.x, x + width + overhang - spot.width)) };
}

function surrounds(outer: Rect, inner: Rect): boolean {
  return holds(outer, inner) && holds(outer, { x: inner.x + inner.width, y: inner.y + inner.height });
}
