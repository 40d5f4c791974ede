import { useViewportStore } from "@xyflow/react";
import type { Diagram } from "../../room/state/diagram";
import { centre, extent } from "../geometry/rect";

/** The panel with its margins, and the canvas width below which it is a sheet. See canvas.css. */
export const PANEL_WIDTH = 300;
export const SHEET_BELOW = 560;

/** Whether the details must leave their usual side, because they would cover what is selected. */
export function useFarSide(selected: Diagram): boolean {
  const area = extent(selected);
  return useViewportStore(({ width, height, transform: [x, y, zoom] }) => {
    if (!area) return false;
    if (width < SHEET_BELOW) return centre(area).y * zoom + y > height / 2;
    const [left, right] = [area.x * zoom + x, width - ((area.x + area.width) * zoom + x)];
    return right < PANEL_WIDTH && left > right;
  });
}
