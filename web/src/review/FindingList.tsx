import { CircleCheck, Focus, RotateCcw } from "lucide-react";
import { Fragment } from "react";
import type { Finding, Review } from "../api/types";
import { count } from "../lib/format";
import { useModel } from "../lib/model";
import { useEditable, useWorkspace } from "../room/context";
import { op } from "../room/state/ops";
import { Section } from "../ui/Section";
import { FindingActions } from "./FindingActions";
import { FindingText } from "./FindingText";
import { SeverityIcon } from "./SeverityIcon";
import { bySeverity, findingKey, severityOf } from "./state/findings";

/** The open findings by severity, then the accepted ones. */
export function FindingList({ review: { findings, accepted } }: { review: Review }) {
  return (
    <>
      {findings.length === 0 && <NoFindings />}
      {bySeverity(findings).map(([severity, some]) => (
        <Fragment key={severity}>
          <h4 className="eyebrow">{count(some.length, severity)}</h4>
          {some.map((finding) => (
            <OpenFinding key={findingKey(finding)} finding={finding} />
          ))}
        </Fragment>
      ))}
      <Section title="Accepted" size={accepted.length}>
        <div className="stack">
          {accepted.map((finding) => (
            <AcceptedFinding key={findingKey(finding)} finding={finding} />
          ))}
        </div>
      </Section>
    </>
  );
}

function NoFindings() {
  const blank = useModel(useWorkspace().room, (state) => (state.past ?? state.diagram).nodes.length === 0);
  if (blank) return <p className="muted">Once something is drawn, it is checked here after every change.</p>;
  return (
    <div className="row top no-findings">
      <CircleCheck />
      <p className="grow">
        <strong>No open findings.</strong>{" "}
        <span className="muted">
          Only what is drawn is checked. Kinds, replicas and flows give the review more to go on.
        </span>
      </p>
    </div>
  );
}

function OpenFinding({ finding }: { finding: Finding }) {
  const { review, panes } = useWorkspace();
  const key = findingKey(finding);
  const chosen = useModel(review, (state) => state.chosen === key);
  const toggle = () => review.choose(chosen ? undefined : key);
  return (
    <article
      className="finding"
      aria-label={finding.title}
      data-selected={chosen}
      onClick={({ target }) => {
        const onControl = target instanceof Element && target.closest("button");
        if (!onControl && getSelection()?.isCollapsed) toggle();
      }}
    >
      <h5 className="row top">
        <SeverityIcon severity={severityOf(finding)} />
        <button className="grow" aria-pressed={chosen} title="Highlight on the canvas" onClick={toggle}>
          {finding.title}
        </button>
      </h5>
      <FindingText finding={finding} />
      {chosen && (
        <button className="button small narrow-only" onClick={() => panes.bringForward("canvas")}>
          <Focus /> See it on the canvas
        </button>
      )}
      <FindingActions finding={finding} />
    </article>
  );
}

function AcceptedFinding({ finding }: { finding: Finding }) {
  const { room } = useWorkspace();
  const editable = useEditable();
  const decision = useModel(room, (state) =>
    (state.past ?? state.room)?.decisions.find(({ id }) => id === finding.acceptedBy),
  );
  return (
    <article className="finding" aria-label={`Accepted: ${finding.title}`}>
      <h5>{finding.title}</h5>
      <p className="prose muted">{finding.message}</p>
      {decision && (
        <p className="prose">
          <strong>Reason:</strong> {decision.rationale || decision.choice}
        </p>
      )}
      {editable && decision && (
        <div className="row">
          <button
            className="button small"
            title="Removes the decision that accepts it"
            onClick={() => void room.edit([op.removeDecision(decision.id)])}
          >
            <RotateCcw /> Reopen
          </button>
        </div>
      )}
    </article>
  );
}
