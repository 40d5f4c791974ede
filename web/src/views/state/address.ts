// A view in the page's address: `view`, `hide` and `collapse` as the API has them, and `saved`.
import { queryString } from "../../api/http";
import type { Room, View } from "../../api/types";
import { KINDS } from "../../canvas/kinds";
import { aliasesOf } from "./aliases";
import {
  candidates,
  isWhole,
  keyOf,
  kindSlug,
  type Spec,
  specOf,
  type Subject,
  toQuery,
  WHOLE,
} from "./spec";

export interface Choice {
  spec: Spec;
  /** The saved view that it was opened from. It may have been changed since. */
  saved?: View;
}

/** A saved view is named alone, so that a link follows its updates. Once it is changed, `saved` remembers it. */
export function toSearch({ spec, saved }: Choice): string {
  if (saved && !isModified({ spec, saved })) return queryString({ view: saved.id });
  return isWhole(spec) ? "" : queryString({ ...toQuery(spec), saved: saved?.id });
}

export function isModified({ spec, saved }: Choice): boolean {
  return saved !== undefined && keyOf(spec) !== keyOf(specOf(saved));
}

/** Unset if the room has no such view or subject. A collapsed group that is gone does not matter. */
export function fromSearch(search: string, room: Room): Choice | undefined {
  const params = new URLSearchParams(search);
  const name = params.get("view") ?? "";
  const subject = subjectNamed(name, room);
  const savedId = lookUp(
    room.views.map(({ id, title }) => ({ id, name: title })),
    name && !subject ? name : (params.get("saved") ?? ""),
  );
  const saved = room.views.find(({ id }) => id === savedId);
  if (name && !subject && !saved) return undefined;

  const base = name && !subject && saved ? specOf(saved) : { ...WHOLE, subject };
  const slugs = params.getAll("hide").flatMap((list) => list.split(","));
  const hidden = KINDS.map(([kind]) => kind).filter(
    (kind) =>
      base.hidden.includes(kind) || [kindSlug(kind), ...aliasesOf(kind)].some((word) => slugs.includes(word)),
  );
  const groups = candidates(room, "group");
  const collapsed = [...base.collapsed, ...params.getAll("collapse")].flatMap(
    (it) => lookUp(groups, it) ?? [],
  );
  return { spec: { subject: base.subject, hidden, collapsed: [...new Set(collapsed)] }, saved };
}

function subjectNamed(text: string, room: Room): Subject | undefined {
  if (text === "overview") return { case: "overview" };
  const sort = (["group", "around", "flow"] as const).find((prefix) => text.startsWith(`${prefix}:`));
  const id = sort && lookUp(candidates(room, sort), text.slice(sort.length + 1));
  return sort && id ? { case: sort, id } : undefined;
}

/** The app writes ids, but a link that is written by hand has names. */
function lookUp(items: { id: string; name: string }[], text: string): string | undefined {
  if (!text) return undefined;
  const named = ({ name }: { name: string }) => name.toLowerCase() === text.toLowerCase();
  return (items.find(({ id }) => id === text) ?? items.find(named))?.id;
}
