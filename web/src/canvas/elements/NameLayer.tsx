import { useViewportStore, ViewportPortal } from "@xyflow/react";
import { type Area, NAME_TEXT, placeNames } from "../geometry/names";
import type { Rect } from "../geometry/rect";
import { textWidth } from "../geometry/text";
import type { SceneNode } from "../state/scene";

/** Below these zooms, the title of a frame and the name in a collapsed group are too small to read. */
const FRAME_ZOOM = 0.62;
const COLLAPSED_ZOOM = 0.4;
/** Names are sized in steps, so that most frames of a zoom redraw none. */
const STEP = 1.1;
/** From this scale, a frame's own outline has faded, and its title is too thin to aim at. */
const FAR_SCALE = 2.5;

/** The names and outlines of groups, at a size that can be read from far away. The small ones are then hidden. */
export function NameLayer({ nodes, onChoose }: { nodes: SceneNode[]; onChoose?: (id: string) => void }) {
  const scale = useViewportStore(({ transform: [, , zoom] }) =>
    zoom < FRAME_ZOOM ? STEP ** Math.round(Math.log(1 / zoom) / Math.log(STEP)) : undefined,
  );
  if (!scale) return null;
  const namesBoxes = scale >= 1 / COLLAPSED_ZOOM;
  const areas: Area[] = [];
  const components: Rect[] = [];
  for (const node of nodes) {
    const { id, position, width = 0, height = 0 } = node;
    const rect = { ...position, width, height };
    const collapsed = node.type === "collapsed";
    if (node.type === "shape" || (collapsed && !namesBoxes)) components.push(rect);
    else {
      const { label } = collapsed ? node.data.node : node.data.group;
      if (label && !node.data.renaming)
        areas.push({ id, label, textWidth: textWidth(label, NAME_TEXT), collapsed, ...rect });
    }
  }
  const far = scale >= FAR_SCALE;
  return (
    <ViewportPortal>
      <div className="group-names" data-boxes={namesBoxes} aria-hidden>
        {areas
          .filter((area) => far && !area.collapsed)
          .map(({ id, x, y, width, height }) => (
            <div
              key={`outline ${id}`}
              className="group-outline"
              style={{ left: x, top: y, width, height, borderWidth: scale }}
            />
          ))}
        {placeNames(areas, components, scale).map(({ id, label, collapsed, x, y, width, scale }) => (
          // Its text is drawn by the style sheet, so that the browser's find does not count it twice.
          <div
            key={id}
            className={onChoose && far && !collapsed ? "group-name clickable" : "group-name"}
            data-name={label}
            style={{ left: x, top: y, width: width / scale, scale }}
            onClick={() => onChoose?.(id)}
          />
        ))}
      </div>
    </ViewportPortal>
  );
}
