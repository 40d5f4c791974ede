import { Arrow, type Edge } from "../../api/types";
import { look } from "../look";
import { meet, type Outline } from "./outline";
import { centre, distance, type Rect, towards, type XY } from "./rect";

/** An edge as SVG path data, and the place for its label. */
export interface Drawing {
  line: string;
  heads: string;
  labelAt: XY;
  ends: { source: XY; target: XY };
}

const LOOP_REACH = 28;

/** Follows the server's route. While there is none, as during a drag, a plain one stands in. */
export function drawEdge(edge: Edge, source: Outline, target: Outline): Drawing {
  const standIn = () => (edge.source === edge.target ? loop(source) : elbow(source, target));
  const route: XY[] = edge.points.length >= 2 ? edge.points : standIn();
  const points = route.filter(
    (point, index) => index === 0 || distance(point, route[index - 1] ?? point) > 0,
  );

  const last = finish(points.toReversed(), target, edge.arrow !== Arrow.NONE);
  const first = finish(points, source, edge.arrow === Arrow.BOTH);
  return {
    line: rounded([first.end, ...points.slice(1, -1), last.end]),
    heads: first.head + last.head,
    ends: { source: points[0] ?? first.end, target: points.at(-1) ?? last.end },
    labelAt: edge.labelBox ? centre(edge.labelBox) : middleOfLongest(points),
  };
}

/** Brings the start of `points` to the outline. Under an arrowhead the line stops short, or it would blunt it. */
function finish([start, next]: XY[], outline: Outline, pointed: boolean): { end: XY; head: string } {
  if (!start || !next) return { end: start ?? centre(outline), head: "" };
  const tip = meet(outline, next, start);
  if (!pointed) return { end: tip, head: "" };
  const { arrowLength, arrowWidth } = look.edge;
  const base = towards(tip, next, arrowLength);
  const spread = arrowWidth / 2 / arrowLength;
  const wing = (side: number) =>
    at({ x: base.x + side * (tip.y - base.y) * spread, y: base.y + side * (base.x - tip.x) * spread });
  return {
    end: towards(tip, next, Math.min(arrowLength * 0.7, distance(tip, next))),
    head: `M${at(tip)}L${wing(1)}L${at(towards(tip, next, arrowLength * 0.8))}L${wing(-1)}Z`,
  };
}

function rounded(points: XY[]): string {
  const steps = points.map((point, index) => {
    const [before, after] = [points[index - 1], points[index + 1]];
    if (!before || !after) return `${before ? "L" : "M"}${at(point)}`;
    const radius = Math.min(look.edge.bendRadius, distance(point, before) / 2, distance(point, after) / 2);
    return `L${at(towards(point, before, radius))}Q${at(point)} ${at(towards(point, after, radius))}`;
  });
  return steps.join("");
}

/** A route with two bends, across the wider of the two gaps between the ends. */
function elbow(source: Rect, target: Rect): XY[] {
  const [from, to] = [centre(source), centre(target)];
  const gapX = Math.abs(to.x - from.x) - (source.width + target.width) / 2;
  const gapY = Math.abs(to.y - from.y) - (source.height + target.height) / 2;
  const [axis, size] = gapX >= gapY ? (["x", "width"] as const) : (["y", "height"] as const);
  const direction = to[axis] >= from[axis] ? 1 : -1;
  const start = from[axis] + (direction * source[size]) / 2;
  const end = to[axis] - (direction * target[size]) / 2;
  const half = (start + end) / 2;
  return [
    { ...from, [axis]: start },
    { ...from, [axis]: half },
    { ...to, [axis]: half },
    { ...to, [axis]: end },
  ];
}

function loop(rect: Rect): XY[] {
  const { x, y } = centre(rect);
  const [right, above] = [rect.x + rect.width, rect.y - LOOP_REACH];
  return [
    { x: right, y },
    { x: right + LOOP_REACH, y },
    { x: right + LOOP_REACH, y: above },
    { x, y: above },
    { x, y: rect.y },
  ];
}

function middleOfLongest(points: XY[]): XY {
  const legs = points.map((to, index) => {
    const from = points[index - 1] ?? to;
    return { length: distance(from, to), middle: towards(from, to, distance(from, to) / 2) };
  });
  return legs.reduce((longest, leg) => (leg.length > longest.length ? leg : longest)).middle;
}

function at({ x, y }: XY): string {
  return `${Math.round(x * 10) / 10} ${Math.round(y * 10) / 10}`;
}
