import { Direction, type Flow, type Room } from "../../api/types";
import { rectOf } from "../../canvas/geometry/rect";
import { directory, type NamedStep, nameSteps } from "../../document/state/steps";
import { type Diagram, lineage, roomTitle } from "../../room/state/diagram";
import { groupTree } from "../../views/state/groups";
import { type Spec, specOf, WHOLE } from "../../views/state/spec";
import { isComponent, isLarge } from "../../views/state/summary";
import { inReadingOrder } from "./order";

export const OPENING = "opening slide";

export interface Slide {
  /** The same for this slide in every version of the room. */
  id: string;
  /** The id of the first slide of its view: a flow has one, and then one for each step. */
  chapter: string;
  title: string;
  spec: Spec;
  flow?: Flow;
  step?: NamedStep & { number: number; edge: string };
}

/**
 * The saved views, or else views that cover the room, and then each flow that none of them shows.
 * Groups come in the order that the `overview` draws them, or the room until that is known.
 */
export function deck(room: Room, overview?: Diagram): Slide[] {
  const saved = room.views.map((view) => ({ id: view.id, title: view.title, spec: specOf(view) }));
  const flowOf = ({ subject }: Spec) =>
    room.flows.find(({ id }) => subject?.case === "flow" && subject.id === id);
  const unshown = room.flows
    .filter((flow) => flow.steps.length > 0 && !saved.some(({ spec }) => flowOf(spec) === flow))
    .map(({ id, title }) => ({
      id,
      title,
      spec: { ...WHOLE, subject: { case: "flow", id } } satisfies Spec,
    }));
  const known = directory(room);

  return [...(saved.length > 0 ? saved : tour(room, overview)), ...unshown].flatMap((view) => {
    const first = { ...view, chapter: view.id, flow: flowOf(view.spec) };
    const steps = (first.flow?.steps ?? []).flatMap((step, index) =>
      nameSteps([step], known).map((named) => ({
        ...first,
        id: `${view.id} ${index}`,
        step: { ...named, number: index + 1, edge: step.edge },
      })),
    );
    return [first, ...steps];
  });
}

function tour(room: Room, drawn?: Diagram): Pick<Slide, "id" | "title" | "spec">[] {
  const components = room.nodes.filter(isComponent);
  const homes = components.map(({ group }) => lineage(room.groups, group));
  const sizeOf = (id: string) => homes.filter((ids) => ids.includes(id)).length;
  const within = (parent: string) =>
    groupTree(room.groups, parent).flatMap(({ group, depth }) =>
      depth === 0 && sizeOf(group.id) > 0 ? group : [],
    );

  // One group around nearly everything, such as a region, would make an overview of a single box.
  let [parent, groups] = ["", within("")];
  while (groups.length === 1 && groups[0] && within(groups[0].id).length > 0) {
    parent = groups[0].id;
    groups = within(parent);
  }
  const opening = { id: OPENING, title: roomTitle(room) };
  if (!isLarge(room)) return [{ ...opening, spec: WHOLE }];
  const overview: Partial<Spec> = parent
    ? { collapsed: groups.map(({ id }) => id) }
    : { subject: { case: "overview" } };
  const first = { ...opening, spec: { ...WHOLE, ...overview } };
  // With no groups to divide it, the overview gathers components by kind, and the room itself follows.
  if (groups.length < 2)
    return [
      { ...first, spec: { ...WHOLE, subject: { case: "overview" } } },
      { id: "whole room", title: "Every component", spec: WHOLE },
    ];
  const boxes = new Map(drawn?.nodes.map((box) => [box.id, box]));
  const placed = groups.map((group) => ({ ...group, ...rectOf(boxes.get(group.id) ?? group) }));
  return [
    first,
    ...inReadingOrder(placed, room.direction === Direction.DOWN).map(({ id, label }) => ({
      id,
      title: label,
      spec: { ...WHOLE, subject: { case: "group", id } } satisfies Spec,
    })),
  ];
}
