import { type Node, type Room, Shape } from "../../api/types";
import { count } from "../../lib/format";
import { type Choice, isModified } from "./address";
import { idsOf, type Picture } from "./picture";
import { filtersOf, isWhole, type Spec, titleOf } from "./spec";

const MOST_READABLE = 24;

const SORTS = {
  overview: "The top level",
  group: "Group and its neighbours",
  around: "",
  flow: "Flow",
};

/** What a view shows, under its title: "Cache hidden · Group and its neighbours · 12 of 67 components". */
export function summary(spec: Spec, room: Room, picture?: Picture): string {
  const components = room.nodes.filter(isComponent);
  const drawn = new Set(picture?.diagram.nodes.map(({ id }) => id));
  const inside = (id: string) =>
    picture?.bundleOf.has(id) && !picture.neighbours.has(picture.bundleOf.get(id) ?? "");
  const shown = picture ? components.filter(({ id }) => drawn.has(id) || inside(id)) : components;
  const all = count(components.length, "component");
  const size = shown.length < components.length ? `${shown.length} of ${all}` : all;
  return [
    lostSteps(spec, room, picture),
    ...filtersOf(spec, room),
    spec.subject && SORTS[spec.subject.case],
    size,
  ]
    .filter(Boolean)
    .join(" · ");
}

/** "2 of 8 steps left out", for a flow that goes through a hidden kind. */
function lostSteps({ subject }: Spec, room: Room, picture?: Picture): string | undefined {
  if (subject?.case !== "flow" || !picture) return undefined;
  const drawn = idsOf(picture.diagram);
  const isShown = (id: string) => drawn.has(id) || picture.bundleOf.has(id);
  const cut = new Set(
    room.edges.filter(({ source, target }) => !isShown(source) || !isShown(target)).map(({ id }) => id),
  );
  const steps = room.flows.find(({ id }) => id === subject.id)?.steps ?? [];
  const lost = steps.filter(({ edge }) => cut.has(edge)).length;
  return lost > 0 ? `${lost} of ${count(steps.length, "step")} left out` : undefined;
}

/** Whether a room has too many components to read on one screen. */
export function isLarge({ nodes }: Room): boolean {
  return nodes.filter(isComponent).length > MOST_READABLE;
}

export function isComponent({ shape }: Node): boolean {
  return shape !== Shape.TEXT;
}

/** A view in a few words: its saved title, unless it has been changed since. */
export function nameOf({ spec, saved }: Choice, room: Room): string {
  if (saved && !isModified({ spec, saved })) return saved.title;
  return [spec.subject || isWhole(spec) ? titleOf(spec, room) : [], filtersOf(spec, room)].flat().join(", ");
}
