// What a plan's card says about it.
import type { Component, Decision, DecisionRecord, Edit, Plan } from "../../api/types";
import { isSuperseded, sameTitle } from "../../document/state/parts";

/** Whether the plan leaves the canvas as it is, and changes only the document. */
export function onlyWrites({ components, connections, edits }: Plan): boolean {
  return components.length + connections.length === 0 && edits.every(({ action }) => action.case === "drop");
}

/** Whether the server draws it only with Allow edits on: it edits the room, or replaces what a person wrote. */
export function needsEdits({ edits, plannedFlows, sections }: Plan): boolean {
  return (
    edits.length > 0 || [...plannedFlows, ...sections].some(({ replaces }) => replaces && !replaces.planId)
  );
}

export function takesAway({ action }: Edit): boolean {
  return ["remove", "merge", "disconnect", "drop"].includes(action.case ?? "");
}

/** A group's name after those of the groups around it, as far as the plan tells: "Region › Private subnet". */
export function groupPath({ groups }: Plan, name: string): string {
  const path: string[] = [];
  for (let next = name; next && !path.includes(next);) {
    path.unshift(next);
    next = groups.find((group) => sameTitle(group.name, next))?.parent ?? "";
  }
  return path.join(" › ");
}

/** The components under the path of their group: those with none first, and inner groups after outer ones. */
export function byGroup(plan: Plan): [path: string, components: Component[]][] {
  const paths = plan.components.map(({ group }) => groupPath(plan, group));
  return [...new Set(paths)]
    .sort()
    .map((path) => [path, plan.components.filter((_, index) => paths[index] === path)]);
}

/** The room's decisions that a planned one replaces. Titles tell only until it is drawn, and has one itself. */
export function replacedBy(decision: Decision, inRoom: DecisionRecord[], waiting: boolean): DecisionRecord[] {
  return inRoom.filter(
    (old) =>
      old.id === decision.supersedes ||
      (waiting && !isSuperseded(old) && sameTitle(old.title, decision.title)),
  );
}
