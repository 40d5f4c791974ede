import { Kind } from "../api/types";

/** Every kind with its name, in the order of a request's way through a system. */
export const KINDS: readonly (readonly [Kind, string])[] = [
  [Kind.CLIENT, "Client"],
  [Kind.CDN, "CDN"],
  [Kind.LOAD_BALANCER, "Load balancer"],
  [Kind.GATEWAY, "Gateway"],
  [Kind.SERVICE, "Service"],
  [Kind.FUNCTION, "Function"],
  [Kind.WORKER, "Worker"],
  [Kind.JOB, "Job"],
  [Kind.QUEUE, "Queue"],
  [Kind.TOPIC, "Topic"],
  [Kind.STREAM, "Stream"],
  [Kind.DATABASE, "Database"],
  [Kind.CACHE, "Cache"],
  [Kind.SEARCH, "Search"],
  [Kind.OBJECT_STORE, "Object store"],
  [Kind.WAREHOUSE, "Warehouse"],
  [Kind.IDENTITY, "Identity"],
  [Kind.SECRETS, "Secrets"],
  [Kind.OBSERVABILITY, "Observability"],
  [Kind.MODEL, "Model"],
  [Kind.EXTERNAL, "External"],
];

/** Empty for a kind that is not stated. */
export function kindName(kind: Kind): string {
  return KINDS.find(([known]) => known === kind)?.[1] ?? "";
}

/** "×3". One instance, or an unknown number, is not marked. */
export function replicaMark(replicas: number | undefined): string {
  return replicas !== undefined && replicas > 1 ? `×${replicas}` : "";
}
