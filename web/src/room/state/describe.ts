import type { Op, Room } from "../../api/types";
import { count } from "../../lib/format";

const LONGEST_NAME = 60;
const MOST_NAMED = 3;
const GEOMETRY = ["x", "y", "width", "height"];

/** What ops ask for, such as "Rename “API” to “Gateway”". `room` is as it was before them. */
export function describeOps(ops: Op[], room: Room | undefined): string {
  const named = ops.slice(0, MOST_NAMED).map((op) => describeOp(op, room));
  const rest = ops.length > MOST_NAMED ? [count(ops.length - MOST_NAMED, "more step")] : [];
  const text = [...new Set(named), ...rest].join("; ");
  return text.charAt(0).toUpperCase() + text.slice(1);
}

export function quote(name: string): string {
  const letters = Array.from(name);
  return `“${letters.slice(0, LONGEST_NAME).join("")}${letters.length > LONGEST_NAME ? "…" : ""}”`;
}

function describeOp({ op }: Op, room: Room | undefined): string {
  switch (op.case) {
    case "addNode":
    case "addGroup":
      return `add ${quote(op.value.label)}`;
    case "addEdge":
      return `connect ${nameOf(op.value.source, room)} to ${nameOf(op.value.target, room)}`;
    case "updateNode":
    case "updateEdge":
    case "updateGroup": {
      const name = nameOf(op.value.id, room);
      const { label } = op.value;
      if (label !== undefined)
        return op.case === "updateEdge"
          ? `label ${name} ${quote(label)}`
          : `rename ${name} to ${quote(label)}`;
      const placed = Object.entries<unknown>({ ...op.value }).some(
        ([field, value]) => value !== undefined && GEOMETRY.includes(field),
      );
      return `${placed ? "move" : "edit"} ${name}`;
    }
    case "setFlow":
    case "setDecision":
    case "setSection":
    case "setView":
      return `save the ${op.case.slice("set".length).toLowerCase()} ${quote(op.value.title)}`;
    case "mergeNodes":
      return `merge components into ${nameOf(op.value.into, room)}`;
    case "tidy":
      return "tidy the layout";
    default:
      return `delete ${nameOf(op.value?.id ?? "", room)}`;
  }
}

function nameOf(id: string, room: Room | undefined): string {
  const find = <Item extends { id: string }>(items: Item[] = []) => items.find((item) => item.id === id);
  const edge = find(room?.edges);
  if (edge) return `the link from ${nameOf(edge.source, room)} to ${nameOf(edge.target, room)}`;
  const part = find(room?.sections) ?? find(room?.flows) ?? find(room?.decisions) ?? find(room?.views);
  const name = (find(room?.nodes) ?? find(room?.groups))?.label ?? part?.title;
  return name ? quote(name) : "an unnamed part";
}
