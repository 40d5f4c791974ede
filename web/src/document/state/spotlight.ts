import { isMessage } from "@bufbuild/protobuf";
import { type DecisionRecord, type Flow, FlowSchema } from "../../api/types";
import type { Diagram } from "../../room/state/diagram";

/** What a flow or a decision picks out on the canvas. */
export interface Spotlight {
  /** Nodes, groups and edges. */
  ids: ReadonlySet<string>;
  /** The steps that run over each edge, numbered from 1. */
  steps: ReadonlyMap<string, { number: number; reply: boolean }[]>;
}

/** Unset when none of the part's elements is on the canvas, since dimming everything would tell nothing. */
export function spotlight(part: Flow | DecisionRecord, diagram: Diagram): Spotlight | undefined {
  const ids = new Set<string>();
  const steps = new Map<string, { number: number; reply: boolean }[]>();
  if (isMessage(part, FlowSchema)) {
    const edges = new Map(diagram.edges.map((edge) => [edge.id, edge]));
    part.steps.forEach(({ edge: id, reply }, index) => {
      const edge = edges.get(id);
      if (!edge) return;
      ids.add(id).add(edge.source).add(edge.target);
      steps.set(id, [...(steps.get(id) ?? []), { number: index + 1, reply }]);
    });
  } else {
    for (const { id } of diagram.nodes) if (part.nodes.includes(id)) ids.add(id);
  }
  return ids.size > 0 ? { ids, steps } : undefined;
}
