import { type Spotlight, spotlight } from "../../document/state/spotlight";
import { project } from "../../views/state/picture";
import type { Shown } from "./PresentModel";

/** What a slide picks out: a whole flow with its numbers, or one step of it. */
export function slideLight({ slide: { flow, step }, room, picture }: Shown): Spotlight | undefined {
  if (!flow) return undefined;
  if (!step) return project(spotlight(flow, room), picture);
  const { edge, number, reply } = step;
  const ends = room.edges.flatMap(({ id, source, target }) => (id === edge ? [source, target] : []));
  return project({ ids: new Set([edge, ...ends]), steps: new Map([[edge, [{ number, reply }]]]) }, picture);
}
