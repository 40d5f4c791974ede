import { create } from "@bufbuild/protobuf";
import { type Edge, type FlowStep, FlowStepSchema, type Preview } from "../../api/types";
import { amount, byteSize } from "../../lib/format";
import type { Diagram } from "../../room/state/diagram";

/** The names and links that flows and decisions refer to by id. */
export interface Directory {
  names: ReadonlyMap<string, string>;
  edges: ReadonlyMap<string, Edge>;
}

/** A step with its ends named: the sender first, also for a reply. */
export interface NamedStep extends Pick<FlowStep, "reply" | "text" | "times" | "bytes"> {
  from: string;
  to: string;
}

/** With a preview it also knows what the plan adds, and goes by the names that the plan gives. */
export function directory({ nodes, groups, edges }: Diagram, preview?: Preview): Directory {
  const planned = preview ? [preview.nodes, preview.updatedNodes, preview.groups, preview.updatedGroups] : [];
  const links = [...edges, ...(preview?.edges ?? []), ...(preview?.updatedEdges ?? [])];
  return {
    names: new Map([nodes, groups, ...planned].flat().map(({ id, label }) => [id, label])),
    edges: new Map(links.map((edge) => [edge.id, edge])),
  };
}

/** A step whose link this tab has just deleted is left out, as the server is about to do. */
export function nameSteps(steps: FlowStep[], { names, edges }: Directory): NamedStep[] {
  return steps.flatMap((step) => {
    const edge = edges.get(step.edge);
    if (!edge) return [];
    const [source, target] = [names.get(edge.source) ?? "", names.get(edge.target) ?? ""];
    return step.reply ? { ...step, from: target, to: source } : { ...step, from: source, to: target };
  });
}

/** "reply", "×2", "stores 1.5 kB". */
export function stepFacts({ reply, times, bytes }: NamedStep): string[] {
  return [
    reply && "reply",
    times !== undefined && times !== 1 && `×${amount(times)}`,
    bytes && `stores ${byteSize(bytes)}`,
  ].filter((fact) => typeof fact === "string");
}

/** The likeliest next step: onwards from where the flow has got to, or else the reply to its last call. */
export function nextStep(steps: FlowStep[], edges: Edge[]): FlowStep {
  const last = steps.at(-1);
  const lastEdge = edges.find(({ id }) => id === last?.edge);
  const reached = last?.reply ? lastEdge?.source : lastEdge?.target;
  const onward = edges.find(({ id, source }) => source === reached && !steps.some(({ edge }) => edge === id));
  if (!onward && lastEdge && !last?.reply) return create(FlowStepSchema, { edge: lastEdge.id, reply: true });
  return create(FlowStepSchema, { edge: (onward ?? edges[0])?.id });
}
