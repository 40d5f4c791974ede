import type { Finding } from "../api/types";
import { FoldedFinding } from "../review/FoldedFinding";
import { findingKey } from "../review/state/findings";
import { roomTitle } from "../room/state/diagram";
import { Section } from "../ui/Section";
import { type Comparison, type Side, splitFindings } from "./state/comparison";

/** The open findings that tell two designs apart, and then those that they share. */
export function ComparedFindings({ sides: [first, second] }: Pick<Comparison, "sides">) {
  const { shared } = splitFindings(second, first);
  return (
    <>
      <div className="pair">
        <OwnFindings side={first} other={second} />
        <OwnFindings side={second} other={first} />
      </div>
      <Section title="In both" size={shared.length}>
        <Findings findings={shared} />
      </Section>
    </>
  );
}

function OwnFindings({ side, other }: { side: Side; other: Side }) {
  const { own } = splitFindings(side, other);
  const title = `Only in “${roomTitle(side.room)}”`;
  return (
    <div className="stack" role="group" aria-label={title}>
      <h3 className="prose">{title}</h3>
      {own.length > 0 ? <Findings findings={own} /> : <p className="muted">None.</p>}
    </div>
  );
}

function Findings({ findings }: { findings: Finding[] }) {
  return (
    <div className="stack">
      {findings.map((finding) => (
        <FoldedFinding key={findingKey(finding)} finding={finding} open />
      ))}
    </div>
  );
}
