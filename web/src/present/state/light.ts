import type { Spotlight } from "../../document/state/spotlight";
import { project } from "../../views/state/picture";
import type { Shown } from "./PresentModel";

/** A step's link and its two ends. Other slides pick nothing out. */
export function stepLight({ slide: { step }, room, picture }: Shown): Spotlight | undefined {
  if (!step) return undefined;
  const { edge, number, reply } = step;
  const ends = room.edges.flatMap(({ id, source, target }) => (id === edge ? [source, target] : []));
  return project({ ids: new Set([edge, ...ends]), steps: new Map([[edge, [{ number, reply }]]]) }, picture);
}
