import { type Edge, type Group, MemberRole, type Node, type Room } from "../../api/types";

/** What is on a canvas. */
export interface Diagram {
  nodes: Node[];
  edges: Edge[];
  groups: Group[];
}

/** The longest label that the server accepts. */
export const MAX_LABEL_LENGTH = 500;

export const EMPTY_DIAGRAM: Diagram = { nodes: [], edges: [], groups: [] };

export function mayEdit(room: Room | undefined): boolean {
  return room?.role === MemberRole.EDITOR || room?.role === MemberRole.OWNER;
}

export function roomTitle(room: { title: string }): string {
  return room.title || "Untitled room";
}

/** A group's id and those of the groups around it, innermost first. Empty for no group. */
export function lineage(groups: Group[], id: string): string[] {
  const ids: string[] = [];
  for (let next = id; next && !ids.includes(next);) {
    ids.push(next);
    next = groups.find((group) => group.id === next)?.parent ?? "";
  }
  return ids;
}

/** The part of a diagram that has one of these ids. */
export function pick(diagram: Diagram, ids: ReadonlySet<string>): Diagram {
  const chosen = ({ id }: { id: string }) => ids.has(id);
  return {
    nodes: diagram.nodes.filter(chosen),
    edges: diagram.edges.filter(chosen),
    groups: diagram.groups.filter(chosen),
  };
}
