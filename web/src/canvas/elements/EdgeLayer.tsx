import { ViewportPortal } from "@xyflow/react";
import { type KeyboardEvent, memo, type MouseEvent } from "react";
import { shallow } from "zustand/shallow";
import { Delivery } from "../../api/types";
import { useWorkspace } from "../../room/context";
import { op } from "../../room/state/ops";
import { look, textCss } from "../look";
import { classes, type SceneEdge } from "../state/scene";
import { RenameField } from "./RenameField";

/**
 * Every edge: the lines in a few `svg`s, and the labels over them as HTML. React Flow's own edges have
 * an `svg` each, and SVG text is laid out again on every zoom; either makes a large room stutter.
 */
export function EdgeLayer({ edges }: { edges: SceneEdge[] }) {
  const batches = Map.groupBy(edges, ({ batch }) => batch);
  return (
    <ViewportPortal>
      <div className="edges">
        {[...batches].map(([batch, members]) => (
          <Lines key={batch} edges={members} />
        ))}
        {edges.map((shown) => (
          <Label key={shown.edge.id} shown={shown} />
        ))}
      </div>
    </ViewportPortal>
  );
}

const Lines = memo(
  function Lines({ edges }: { edges: SceneEdge[] }) {
    return (
      <svg>
        {edges.map((shown) => (
          <Line key={shown.edge.id} shown={shown} />
        ))}
      </svg>
    );
  },
  (before, now) => shallow(before.edges, now.edges),
);

/** The handlers that select and rename an edge. A ghost has none. */
function useHandlers({ edge: { id }, className, selected }: SceneEdge) {
  const { canvas } = useWorkspace();
  const choose = ({ shiftKey, ctrlKey, metaKey }: MouseEvent | KeyboardEvent) => {
    if (shiftKey || ctrlKey || metaKey) canvas.toggle([{ id, selected: !selected }]);
    else canvas.select([id]);
  };
  if (className === "added") return undefined;
  return {
    onClick: choose,
    onDoubleClick: () => canvas.startRenaming(id),
    onKeyDown: (event: KeyboardEvent) => {
      if (event.key === "Enter" || event.key === " ") choose(event);
    },
  };
}

const Line = memo(function Line({ shown }: { shown: SceneEdge }) {
  const { edge, line, heads, ariaLabel, selected } = shown;
  const handlers = useHandlers(shown);
  const semantics = handlers ? { role: "button", tabIndex: 0, "aria-pressed": selected } : { role: "img" };
  const dashes = edge.delivery === Delivery.ASYNC ? look.edge.asyncDash.join(" ") : undefined;
  return (
    <g
      className={`edge ${classes(shown)}`}
      data-id={edge.id}
      aria-label={ariaLabel}
      {...semantics}
      {...handlers}
    >
      <path className="reach" d={line} />
      <path className="line" d={line} strokeWidth={look.edge.strokeWidth} strokeDasharray={dashes} />
      {heads && <path className="heads" d={heads} />}
    </g>
  );
});

const { labelPadding, labelWrapWidth } = look.edge;
const LABEL = { ...textCss(look.text.edge), padding: `${labelPadding.y}px ${labelPadding.x}px` };

const Label = memo(function Label({ shown }: { shown: SceneEdge }) {
  const {
    edge,
    labelAt: { x, y },
    renaming,
  } = shown;
  const handlers = useHandlers(shown);
  if (renaming) {
    return (
      <div className="edge-label renaming" style={{ left: x, top: y }}>
        <RenameField item={edge} rename={op.updateEdge} />
      </div>
    );
  }
  if (!edge.label) return null;
  const maxWidth = edge.labelBox?.width ?? labelWrapWidth;
  return (
    <div className={`edge-label ${classes(shown)}`} style={{ left: x, top: y }} aria-hidden>
      <span dir="auto" data-label-of={edge.id} style={{ ...LABEL, maxWidth }} {...handlers}>
        {edge.label}
      </span>
    </div>
  );
});
