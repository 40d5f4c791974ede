import { count } from "../lib/format";
import { useModel } from "../lib/model";
import { useWorkspace } from "../room/context";
import { isComponent, isLarge } from "../views/state/summary";
import { useShownRoom } from "../views/hooks";

/** Says that a drawing has opened in part, and leads to the rest. */
export function PartialBar() {
  const { canvas, views, preview } = useWorkspace();
  const partial = useModel(canvas, (state) => state.partial);
  const planned = useModel(preview, (state) => state.preview !== undefined);
  const room = useShownRoom();
  if (!partial) return null;
  const components = room.nodes.filter(isComponent).length;
  return (
    <section className="spotlight-bar partial floating row" aria-label="Part of the drawing">
      <p className="grow muted">
        Part of {planned || components < 2 ? "the drawing" : count(components, "component")}
      </p>
      <button className="button quiet small" onClick={() => canvas.fit("all")}>
        Show all
      </button>
      {isLarge(room) && !planned && (
        <button className="button quiet small" onClick={() => views.focus({ case: "overview" })}>
          Overview
        </button>
      )}
    </section>
  );
}
