import { type Group, type Node, type Room, Shape } from "../api/types";
import { kindName } from "../canvas/kinds";
import { count } from "../lib/format";
import { byName } from "../lib/search";
import type { Diagram } from "../room/state/diagram";
import { aliasesOf } from "../views/state/aliases";
import { kindOf } from "../views/state/kinds";

/** Something in a room that can be looked up by name. */
export interface Target {
  id: string;
  type: "component" | "note" | "group" | "flow" | "view";
  name: string;
  detail: string;
  keywords: string;
}

/** Components, notes and groups, in alphabetical order. */
export function elementTargets({ nodes, groups }: Pick<Diagram, "nodes" | "groups">): Target[] {
  const homes = new Map(groups.map(({ id, label }) => [id, label]));
  return [
    ...nodes.map((node) => nodeTarget(node, homes.get(node.group))),
    ...groups.map((group) => groupTarget(group, homes.get(group.parent))),
  ].sort(byName);
}

/** Everything that can be found. Saved views and flows are few, and come first. */
export function allTargets(diagram: Diagram, { views, flows }: Pick<Room, "views" | "flows">): Target[] {
  return [
    ...views.map(({ id, title }): Target => ({ id, type: "view", name: title, ...described("Saved view") })),
    ...flows.map(({ id, title, steps }): Target => {
      return { id, type: "flow", name: title, ...described("Flow", count(steps.length, "step")) };
    }),
    ...elementTargets(diagram),
  ];
}

function nodeTarget(node: Node, home?: string): Target {
  const { id, label, shape, kind, technology, kicker } = node;
  if (shape === Shape.TEXT) return { id, type: "note", name: label, ...described("Note", home) };
  const inferred = kindOf(node);
  const { detail } = described(technology || kindName(kind) || kicker, home);
  return {
    id,
    type: "component",
    name: label,
    detail,
    keywords: [technology, kindName(inferred), kicker, ...aliasesOf(inferred)].join(" "),
  };
}

function groupTarget({ id, label }: Group, home?: string): Target {
  return { id, type: "group", name: label, ...described("Group", home) };
}

function described(what: string, more?: string) {
  return { detail: [what, more].filter(Boolean).join(" · "), keywords: what };
}
