// What to show first of a drawing that is too large to read whole.
import { type Node, Role, Shape } from "../../api/types";
import type { Diagram } from "../../room/state/diagram";
import { type Axis, centre, LENGTH, type Rect, rectOf } from "../geometry/rect";

type Size = Pick<Rect, "width" | "height">;

export const READING_ZOOM = 0.7;
/** Below these zooms a drawing opens in part. A large screen shows more before it gives up the whole. */
const LEAST_ZOOM = { phone: 0.55, wide: 0.35 };

/**
 * The part of `all`, the area of `diagram`, that fills `space` at reading size, around where requests come in. Unset if it is
 * better shown whole: it can be read, or on a large screen its groups' names make it a map.
 */
export function openingArea(
  all: Rect,
  diagram: Diagram,
  space: Size,
  screen: "phone" | "wide",
): Rect | undefined {
  const first = firstNode(diagram);
  if (!first) return undefined;
  const zoom = Math.min(space.width / all.width, space.height / all.height);
  if (zoom >= LEAST_ZOOM[screen] || (screen === "wide" && isMap(diagram))) return undefined;
  const along = (axis: Axis) => {
    const [whole, length] = [all[LENGTH[axis]], Math.round(space[LENGTH[axis]] / READING_ZOOM)];
    const centred = centre(rectOf(first))[axis] - length / 2;
    const start = Math.max(all[axis], Math.min(centred, all[axis] + whole - length));
    return [start, Math.min(length, whole)] as const;
  };
  const [[x, width], [y, height]] = [along("x"), along("y")];
  return { x, y, width, height };
}

function isMap({ nodes, groups }: Diagram): boolean {
  return groups.length > 1 && nodes.filter(({ group }) => group).length >= nodes.length / 2;
}

/** A component that calls others and is not called, if there is one. Of equals, the top left. */
function firstNode({ nodes, edges }: Diagram): Node | undefined {
  const sources = new Set(edges.map(({ source }) => source));
  const targets = new Set(edges.map(({ target }) => target));
  const merit = ({ id, role, shape }: Node) =>
    [shape !== Shape.TEXT, sources.has(id), !targets.has(id), role === Role.ENTRY].reduce(
      (sum, met) => 2 * sum + Number(met),
      0,
    );
  const reach = ({ x = 0, y = 0 }: Node) => x + y;
  return nodes.toSorted((a, b) => merit(b) - merit(a) || reach(a) - reach(b))[0];
}
