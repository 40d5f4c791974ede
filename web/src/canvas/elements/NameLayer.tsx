import { useViewportStore, ViewportPortal } from "@xyflow/react";
import { type Area, placeNames } from "../geometry/names";
import type { SceneNode } from "../state/scene";

/** Below these zooms, the title of a frame and the name in a collapsed group are too small to read. */
const FRAME_ZOOM = 0.62;
const COLLAPSED_ZOOM = 0.4;
/** Names are sized in steps, so that most frames of a zoom redraw none. */
const STEP = 1.1;
/** From this scale, a name is taller than the title under it, which can then no longer be aimed at. */
const CLICKABLE_SCALE = 2.5;

/** The names of groups, at a size that can be read from far away. */
export function NameLayer({ nodes, onChoose }: { nodes: SceneNode[]; onChoose?: (id: string) => void }) {
  const scale = useViewportStore(({ transform: [, , zoom] }) =>
    zoom < FRAME_ZOOM ? STEP ** Math.round(Math.log(1 / zoom) / Math.log(STEP)) : undefined,
  );
  if (!scale) return null;
  const areas = nodes.flatMap((node): Area[] => {
    if (node.type === "shape" || node.data.renaming) return [];
    const collapsed = node.type === "collapsed";
    if (collapsed && scale < 1 / COLLAPSED_ZOOM) return [];
    const { label } = collapsed ? node.data.node : node.data.group;
    const { id, position, width = 0, height = 0 } = node;
    return label ? [{ id, label, collapsed, ...position, width, height }] : [];
  });
  const clickable = onChoose && scale >= CLICKABLE_SCALE;
  return (
    <ViewportPortal>
      {placeNames(areas, scale).map(({ id, label, collapsed, x, y, width }) => (
        <div
          key={id}
          className="group-name"
          data-collapsed={collapsed}
          style={{ left: x, top: y, width: width / scale, scale }}
          aria-hidden
        >
          {/* Drawn by the style sheet, so that the browser's find does not count the name twice. */}
          <span
            data-name={label}
            className={clickable && !collapsed ? "clickable" : undefined}
            onClick={() => onChoose?.(id)}
          />
        </div>
      ))}
    </ViewportPortal>
  );
}
