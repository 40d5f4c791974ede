import { type Finding, Severity } from "../../api/types";
import type { Spotlight } from "../../document/state/spotlight";
import { count } from "../../lib/format";
import type { Diagram } from "../../room/state/diagram";

/** The most severe first. */
export const SEVERITIES = ["error", "warning", "hint"] as const;
export type SeverityName = (typeof SEVERITIES)[number];

export function severityOf({ severity }: Finding): SeverityName {
  if (severity === Severity.ERROR) return "error";
  return severity === Severity.WARNING ? "warning" : "hint";
}

/** The same for a finding in every review that has it. */
export function findingKey({ rule, ids }: Finding): string {
  return JSON.stringify([rule, ...ids]);
}

/** The severities that any of the findings has, each with its findings. */
export function bySeverity(findings: Finding[]): [SeverityName, Finding[]][] {
  return SEVERITIES.map((name): [SeverityName, Finding[]] => [
    name,
    findings.filter((finding) => severityOf(finding) === name),
  ]).filter(([, some]) => some.length > 0);
}

/** "1 error, 2 hints". */
export function tally(findings: Finding[]): string {
  return bySeverity(findings)
    .map(([name, some]) => count(some.length, name))
    .join(", ");
}

/** What "Fix this" says to the agent. */
export function fixRequest({ message, fix }: Finding): string {
  return `Fix this finding: ${message} ${fix}`;
}

/** A finding's components, and the links among them. Unset when none is on the canvas. */
export function findingSpotlight(finding: Finding, diagram: Diagram): Spotlight | undefined {
  const named = new Set(finding.ids);
  const parts = [...diagram.nodes, ...diagram.groups].filter(({ id }) => named.has(id));
  const links = diagram.edges.filter(({ source, target }) => named.has(source) && named.has(target));
  if (parts.length === 0) return undefined;
  return { ids: new Set([...parts, ...links].map(({ id }) => id)), steps: new Map() };
}
