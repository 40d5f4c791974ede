import { create } from "@bufbuild/protobuf";
import { Kind, type Room, type View, ViewSchema } from "../../api/types";
import { kindName } from "../../canvas/kinds";
import { count } from "../../lib/format";

export type Subject = { case: "overview" } | { case: "group" | "around" | "flow"; id: string };

/** What a view shows, whether or not it is saved. */
export interface Spec {
  /** The whole room when unset. */
  subject?: Subject;
  hidden: readonly Kind[];
  /** Group ids. */
  collapsed: readonly string[];
}

export const WHOLE: Spec = { hidden: [], collapsed: [] };

/** Whether it leaves the room as it is stored, so that there is nothing to lay out. */
export function isWhole({ subject, hidden, collapsed }: Spec): boolean {
  return !subject && hidden.length === 0 && collapsed.length === 0;
}

export function specOf({ subject, hidden, collapsed }: View): Spec {
  if (subject.case === undefined) return { hidden, collapsed };
  if (subject.case === "overview") return { subject: { case: "overview" }, hidden, collapsed };
  return { subject: { case: subject.case, id: subject.value }, hidden, collapsed };
}

export function toView(id: string, title: string, { subject, hidden, collapsed }: Spec): View {
  const view = create(ViewSchema, { id, title, hidden: [...hidden], collapsed: [...collapsed] });
  if (subject?.case === "overview") view.subject = { case: "overview", value: true };
  else if (subject) view.subject = { case: subject.case, value: subject.id };
  return view;
}

/** The query parameters that name it, to the API and in the page's address. */
export function toQuery({ subject, hidden, collapsed }: Spec) {
  return {
    view: subject && ("id" in subject ? `${subject.case}:${subject.id}` : subject.case),
    hide: hidden.flatMap((kind) => (kind in Kind ? kindSlug(kind) : [])).sort(),
    collapse: collapsed.toSorted(),
  };
}

/** The same for any two specs that show the same. */
export function keyOf(spec: Spec): string {
  return JSON.stringify(toQuery(spec));
}

/** "object-store". */
export function kindSlug(kind: Kind): string {
  return Kind[kind].toLowerCase().replaceAll("_", "-");
}

/** What a subject of this sort can be in a room. */
export function candidates(room: Room, sort: "group" | "around" | "flow"): { id: string; name: string }[] {
  if (sort === "flow") return room.flows.map(({ id, title }) => ({ id, name: title }));
  return (sort === "group" ? room.groups : room.nodes).map(({ id, label }) => ({ id, name: label }));
}

/** "Overview", "Around Checkout", or the name of the group or flow. */
export function titleOf({ subject }: Spec, room: Room): string {
  if (!subject) return "Whole room";
  if (subject.case === "overview") return "Overview";
  const name = candidates(room, subject.case).find(({ id }) => id === subject.id)?.name ?? "";
  return subject.case === "around" ? `Around ${name}` : name;
}

/** What it hides and collapses, as phrases. */
export function filtersOf({ hidden, collapsed }: Spec, room: Room): string[] {
  const only = collapsed.length === 1 ? room.groups.find(({ id }) => id === collapsed[0]) : undefined;
  return [
    hidden.length > 0 &&
      `${hidden.length > 2 ? count(hidden.length, "kind") : hidden.map(kindName).join(" and ")} hidden`,
    collapsed.length > 0 && `${only?.label ?? count(collapsed.length, "group")} collapsed`,
  ].filter((phrase) => phrase !== false);
}

/** Why a view cannot be saved under this title, if it cannot. */
export function titleProblem(title: string, others: View[]): string | undefined {
  const plain = title.trim().toLowerCase();
  if (/^(overview$|(group|around|flow)\s*:)/.test(plain))
    return "Every room has a view of that name. Choose another.";
  const taken = others.some((view) => view.title.toLowerCase() === plain);
  return taken ? "Another saved view has this title." : undefined;
}

/** The list without `item` if it is there, and with it if not. */
export function toggled<Item>(items: readonly Item[], item: Item): Item[] {
  return items.includes(item) ? items.filter((other) => other !== item) : [...items, item];
}
