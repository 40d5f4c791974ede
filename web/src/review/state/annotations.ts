import type { Finding, Review } from "../../api/types";
import { rate } from "../../lib/format";
import { type Diagram, lineage } from "../../room/state/diagram";
import { severityOf, type SeverityName, tally } from "./findings";

/** What the review says of one node, edge or group, on the canvas. */
export interface Annotation {
  findings?: { worst: SeverityName; size: number; text: string };
  /** Its requests a second, as text. */
  load?: string;
  /** What a supposed failure does to it. */
  fate?: Fate;
}

export type Fate = "failed" | "stopped" | "dependent";

export const FATES: Record<Fate, string> = { failed: "Fails", stopped: "Stops", dependent: "Depends on it" };

/** Each component's findings and load. A collapsed group has the findings of what is in it, by `bundleOf`. */
export function annotate(
  review: Review | undefined,
  bundleOf?: ReadonlyMap<string, string>,
): ReadonlyMap<string, Annotation> {
  const annotations = new Map<string, Annotation>();
  for (const { id, perSecond } of review?.loads ?? []) annotations.set(id, { load: rate(perSecond) });

  const about = new Map<string, [Finding, ...Finding[]]>();
  for (const finding of review?.findings ?? []) {
    for (const id of new Set(finding.ids.map((part) => bundleOf?.get(part) ?? part)))
      about.set(id, [...(about.get(id) ?? []), finding]);
  }
  for (const [id, own] of about) {
    // A review lists the most severe first.
    const findings = { worst: severityOf(own[0]), size: own.length, text: tally(own) };
    annotations.set(id, { ...annotations.get(id), findings });
  }
  return annotations;
}

/** What fails with the component or group `failed`, and what follows from that once it is known. */
export function annotateOutage(
  failed: string,
  outage: Review | undefined,
  { nodes, groups }: Diagram,
): ReadonlyMap<string, Annotation> {
  const inside = nodes.filter((node) => lineage(groups, node.group).includes(failed));
  const all = (ids: string[], fate: Fate) => ids.map((id) => [id, { fate }] as const);
  return new Map([
    ...all(outage?.dependents ?? [], "dependent"),
    ...all(outage?.stopped ?? [], "stopped"),
    ...all([failed, ...inside.map(({ id }) => id)], "failed"),
  ]);
}

/** Gives each collapsed group the fate of its members: the worst that all share, or else that it depends on what fails. */
export function withBundleFates(
  fates: ReadonlyMap<string, Annotation>,
  boxes: ReadonlyMap<string, string[]>,
): ReadonlyMap<string, Annotation> {
  const shared = [...boxes].flatMap(([id, members]): [string, Annotation][] => {
    const own = members.map((member) => fates.get(member)?.fate);
    if (!own.some(Boolean)) return [];
    if (own.every((fate) => fate === "failed")) return [[id, { fate: "failed" }]];
    return [
      [id, { fate: own.every((fate) => fate === "failed" || fate === "stopped") ? "stopped" : "dependent" }],
    ];
  });
  return new Map([...shared, ...fates]);
}
