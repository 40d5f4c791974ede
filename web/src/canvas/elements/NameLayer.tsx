import { useViewportStore, ViewportPortal } from "@xyflow/react";
import { type Area, placeNames } from "../geometry/names";
import type { SceneNode } from "../state/scene";

/** Below these zooms, the title of a frame and the name in a collapsed group are too small to read. */
const FRAME_ZOOM = 0.62;
const COLLAPSED_ZOOM = 0.4;
/** Names are sized in steps, so that most frames of a zoom redraw none. */
const STEP = 1.1;
/** From this scale, a frame's own outline has faded, and its title is too thin to aim at. */
const FAR_SCALE = 2.5;

/** From this scale, names are set smaller, so that more of them find a place. */
const SMALL = { from: 6, by: 0.82 };

/** The names and outlines of groups, at a size that can be read from far away. */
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
  const size = scale < SMALL.from ? scale : scale * SMALL.by;
  const clickable = onChoose && scale >= FAR_SCALE;
  return (
    <ViewportPortal>
      {scale >= FAR_SCALE &&
        areas
          .filter((area) => !area.collapsed)
          .map(({ id, x, y, width, height }) => (
            <div
              key={`outline ${id}`}
              className="group-outline"
              style={{ left: x, top: y, width, height, borderWidth: scale }}
            />
          ))}
      {placeNames(areas, size).map(({ id, label, collapsed, x, y, width }) => (
        <div
          key={id}
          className="group-name"
          data-collapsed={collapsed}
          style={{ left: x, top: y, width: width / size, scale: size }}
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
