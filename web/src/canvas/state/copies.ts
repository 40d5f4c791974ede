// Part of a diagram as clipboard text, and the edits that add a copy of it.
import { decode, encode } from "../../api/http";
import { type Op, RoomSchema } from "../../api/types";
import { newId } from "../../lib/id";
import { type Diagram, lineage } from "../../room/state/diagram";
import { op } from "../../room/state/ops";
import { bounds, centre, distance, rectOf, type XY } from "../geometry/rect";
import { enter, groupAt, type Item, parentOf, withContents } from "./membership";

/** Tells copied shapes from any other JSON. */
const MARK = "charrette/shapes";
/** How far a copy is set off from what it would otherwise hide. */
const STEP = 24;

/** The edits that add something, and what to select afterwards. */
export interface Addition {
  ops: Op[];
  ids: string[];
}

export function toClipboardText(part: Diagram): string {
  const nodes = part.nodes.map((node) => ({ ...node, origin: undefined }));
  const edges = part.edges.map((edge) => ({ ...edge, origin: undefined, points: [], labelBox: undefined }));
  return `{"type":"${MARK}","room":${encode(RoomSchema, { nodes, edges, groups: part.groups })}}`;
}

/** Unset for any other text. Throws if it has the mark and cannot be read. */
export function fromClipboardText(text: string): Diagram | undefined {
  if (!new RegExp(String.raw`^\s*\{\s*"type":\s*"${MARK}"`).test(text)) return undefined;
  try {
    const { room } = JSON.parse(text.trim()) as { room: unknown };
    return decode(RoomSchema, JSON.stringify(room));
  } catch (cause) {
    throw new Error("the copied shapes are incomplete or damaged. Copy them again", { cause });
  }
}

/** Adds a copy of `part` centred on `at`, in the group that is there. */
export function paste(diagram: Diagram, part: Diagram, at: XY): Addition {
  const area = bounds(itemsOf(part).map(rectOf));
  if (!area) return { ops: [], ids: [] };
  const middle = centre(area);
  const by = offOthers(diagram, part, { x: Math.round(at.x - middle.x), y: Math.round(at.y - middle.y) });
  const there = { ...area, x: area.x + by.x, y: area.y + by.y };
  const { parent, shift } = enter(diagram, groupAt(diagram.groups, at)?.id ?? "", there);
  return addCopy(part, { x: by.x + shift.x, y: by.y + shift.y }, () => parent);
}

/** Adds a copy of a selection just off the original, in the same groups. */
export function duplicate(diagram: Diagram, ids: ReadonlySet<string>): Addition {
  const part = withContents(diagram, ids);
  return addCopy(part, offOthers(diagram, part, { x: STEP, y: STEP }), (parent) => parent);
}

/** `outerParent` gives the group for an item whose own is not part of the copy. */
function addCopy(part: Diagram, by: XY, outerParent: (id: string) => string): Addition {
  const ids = new Map(itemsOf(part).map(({ id }) => [id, newId()]));
  const parentFor = (item: Item) => ids.get(parentOf(item)) ?? outerParent(parentOf(item));
  const placed = (item: Item) => {
    const { x, y } = rectOf(item);
    return { id: ids.get(item.id) ?? "", x: x + by.x, y: y + by.y };
  };
  const depth = ({ id }: Item) => lineage(part.groups, id).length;
  // A copy has no origin, or an update from the source would take it for the original.
  const ops = [
    ...part.groups
      .toSorted((a, b) => depth(a) - depth(b))
      .map((group) => op.addGroup({ ...group, ...placed(group), parent: parentFor(group) })),
    ...part.nodes.map((node) =>
      op.addNode({ ...node, ...placed(node), group: parentFor(node), origin: undefined }),
    ),
    ...part.edges.flatMap((edge) => {
      const [source, target] = [ids.get(edge.source), ids.get(edge.target)];
      const fresh = { id: newId(), points: [], labelBox: undefined, origin: undefined };
      return source && target ? op.addEdge({ ...edge, ...fresh, source, target }) : [];
    }),
  ];
  const outer = itemsOf(part).filter((item) => !ids.has(parentOf(item)));
  return { ops, ids: outer.map((item) => placed(item).id) };
}

/** `by`, or a few steps further, so that pasting twice does not look like pasting once. */
function offOthers(diagram: Diagram, part: Diagram, by: XY): XY {
  const [first] = itemsOf(part).map(rectOf);
  const taken = itemsOf(diagram).map(rectOf);
  const isTaken = ({ x, y }: XY) =>
    first && taken.some((other) => distance(other, { x: first.x + x, y: first.y + y }) < STEP / 2);
  let free = by;
  while (isTaken(free)) free = { x: free.x + STEP, y: free.y + STEP };
  return free;
}

function itemsOf({ nodes, groups }: Diagram): Item[] {
  return [...nodes, ...groups];
}
