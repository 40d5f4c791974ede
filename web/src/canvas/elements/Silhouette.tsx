import type { CSSProperties } from "react";
import { type Node, Shape } from "../../api/types";
import { corner, hasStraightCorners, outlineOf, polygonPoints } from "../geometry/outline";
import { look, roleLook } from "../look";

/** A node's outline. Rounded shapes are plain boxes, because a browser lays out every `svg` again on each zoom. */
export function Silhouette({ node }: { node: Node }) {
  const outline = outlineOf(node);
  const note = node.shape === Shape.TEXT;
  const { fill, stroke } = note ? look.note : roleLook(node.role);
  const colours = { "--fill": fill, "--stroke": stroke } as CSSProperties;

  if (hasStraightCorners(outline)) {
    const points = polygonPoints(outline);
    return (
      <svg className="silhouette" style={colours} aria-hidden>
        <polygon className="shadow" points={points} />
        <polygon className="outline" points={points} />
      </svg>
    );
  }
  const { x, y } = corner(outline);
  return (
    <div
      className={`silhouette box ${note ? "flat" : ""}`}
      style={{ ...colours, borderRadius: `${x}px / ${y}px` }}
    >
      {node.shape === Shape.CYLINDER && <div className="lid" style={{ height: 2 * y }} />}
    </div>
  );
}
