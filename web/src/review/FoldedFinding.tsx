import { ChevronRight } from "lucide-react";
import type { ReactNode } from "react";
import type { Finding } from "../api/types";
import { FindingText } from "./FindingText";
import { SeverityIcon } from "./SeverityIcon";
import { severityOf } from "./state/findings";

/** A finding's title, which opens to the rest of it. */
export function FoldedFinding({
  finding,
  open,
  children,
}: {
  finding: Finding;
  open?: boolean;
  children?: ReactNode;
}) {
  const severity = severityOf(finding);
  return (
    <details className="folded-finding" data-severity={severity} open={open}>
      <summary className="row">
        <SeverityIcon severity={severity} /> <span className="grow">{finding.title}</span> <ChevronRight />
      </summary>
      <div className="stack">
        <FindingText finding={finding} />
        {children}
      </div>
    </details>
  );
}
