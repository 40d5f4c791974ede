import { Lightbulb, OctagonAlert, TriangleAlert } from "lucide-react";
import type { SeverityName } from "./state/findings";

const ICONS = { error: OctagonAlert, warning: TriangleAlert, hint: Lightbulb };

/** Each severity has a shape of its own, as well as a colour. */
export function SeverityIcon({ severity }: { severity: SeverityName }) {
  const Icon = ICONS[severity];
  return <Icon className="severity-icon" data-severity={severity} role="img" aria-label={severity} />;
}
