import { Link } from "wouter";
import { alternativeOf, comparisonAddress } from "../alternatives/state/adoption";
import type { DecisionRecord, Flow, Section } from "../api/types";
import { day } from "../lib/format";
import { useWorkspace } from "../room/context";
import { Markdown } from "../ui/Markdown";
import { DecisionText } from "./DecisionText";
import { DecisionEditor } from "./editors/DecisionEditor";
import { FlowEditor } from "./editors/FlowEditor";
import { SectionEditor } from "./editors/SectionEditor";
import { PartFrame } from "./PartFrame";
import { reveal } from "./reveal";
import type { Entry } from "./state/outline";
import { isSuperseded } from "./state/parts";
import { type Directory, nameSteps } from "./state/steps";
import { Rate, StepList } from "./StepList";

export function SectionEntry({ entry }: { entry: Entry<Section> }) {
  const { part, stored, draft } = entry;
  if (draft) return <SectionEditor draft={draft} stored={stored} />;
  return (
    <PartFrame entry={entry} before={stored && <Markdown text={stored.text} />}>
      <Markdown text={part.text} />
    </PartFrame>
  );
}

/** `now` names things as the room does, and `planned` as the waiting plan would. */
export function FlowEntry({
  entry,
  now,
  planned,
}: {
  entry: Entry<Flow>;
  now: Directory;
  planned: Directory;
}) {
  const { part, stored, draft } = entry;
  if (draft) return <FlowEditor draft={draft} stored={stored} />;
  return (
    <PartFrame
      entry={entry}
      highlights={part.steps.length > 0}
      badge={<Rate perSecond={part.perSecond} />}
      before={stored && <StepList steps={nameSteps(stored.steps, now)} />}
    >
      <StepList steps={nameSteps(part.steps, planned)} />
    </PartFrame>
  );
}

interface DecisionProps {
  entry: Entry<DecisionRecord>;
  /** Every decision on show, to name the one that replaced this one. */
  all: DecisionRecord[];
  names: Directory["names"];
}

export function DecisionEntry({ entry, all, names }: DecisionProps) {
  const { part, stored, draft } = entry;
  const { room } = useWorkspace();
  if (draft) return <DecisionEditor draft={draft} stored={stored} />;
  const about = (decision: DecisionRecord) => decision.nodes.flatMap((id) => names.get(id) ?? []);
  const successor = all.find(({ id }) => id === part.supersededBy);
  const alternative = alternativeOf(part.id);
  const ending = stored && isSuperseded(part) && !isSuperseded(stored);
  return (
    <PartFrame
      entry={entry}
      highlights={about(part).length > 0}
      effectName={ending ? "Will be superseded" : undefined}
      before={stored && !ending && <DecisionText decision={stored} about={about(stored)} />}
    >
      <DecisionText decision={part} about={about(part)} />
      {successor && (
        <p className="muted">
          Replaced by{" "}
          <button className="link" onClick={() => reveal(successor.id)}>
            {[successor.title, successor.choice].filter(Boolean).join(": ")}
          </button>
        </p>
      )}
      {alternative && alternative !== room.id && (
        <p>
          <Link href={comparisonAddress(room.id, alternative)} className="link">
            Compare the two rooms as they are now
          </Link>
        </p>
      )}
      {stored?.decidedAt && <p className="muted decided">Decided {day(stored.decidedAt)}</p>}
    </PartFrame>
  );
}
