import { Arrow, type Edge } from "../../api/types";
import type { Spotlight } from "../../document/state/spotlight";
import type { Diagram } from "../../room/state/diagram";
import { project } from "../../views/state/picture";
import type { Shown } from "./PresentModel";

/** A step's link and its two ends. Other slides pick nothing out. */
export function stepLight({ slide: { step }, room, picture }: Shown): Spotlight | undefined {
  if (!step) return undefined;
  const { edge, number, reply } = step;
  const ends = room.edges.flatMap(({ id, source, target }) => (id === edge ? [source, target] : []));
  return project({ ids: new Set([edge, ...ends]), steps: new Map([[edge, [{ number, reply }]]]) }, picture);
}

/** What a slide draws. A step's link points the way that the step goes, which for a reply is backwards. */
export function slideDiagram({ slide: { step }, room, picture }: Shown): Diagram {
  const diagram = picture?.diagram ?? room;
  if (!step) return diagram;
  const id = picture?.bundleOf.get(step.edge) ?? step.edge;
  const turned = (edge: Edge): Edge => ({
    ...edge,
    source: edge.target,
    target: edge.source,
    points: edge.points.toReversed(),
  });
  const aimed = (edge: Edge): Edge => ({ ...(step.reply ? turned(edge) : edge), arrow: Arrow.FORWARD });
  return { ...diagram, edges: diagram.edges.map((edge) => (edge.id === id ? aimed(edge) : edge)) };
}
