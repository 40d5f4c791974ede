import { ChevronRight } from "lucide-react";
import type { Decision, Plan } from "../../api/types";
import { DecisionText } from "../../document/DecisionText";
import { Rate, StepList } from "../../document/StepList";
import { useModel } from "../../lib/model";
import { useWorkspace } from "../../room/context";
import { Markdown } from "../../ui/Markdown";
import { Section } from "../../ui/Section";
import { TextList } from "../../ui/TextList";
import { onlyWrites, replacedBy } from "../state/plan";

/** What a plan writes in the document. It is unfolded while it waits, if that is all the plan does. */
export function Reasoning({ plan, waiting }: { plan: Plan; waiting: boolean }) {
  const { plannedFlows, flows, sections, decisions, assumptions } = plan;
  const open = waiting && onlyWrites(plan);
  return (
    <>
      <Section title="Flows" size={plannedFlows.length} open={open}>
        <ul className="stack loose">
          {plannedFlows.map(({ title, perSecond, steps, replaces }, index) => (
            <li key={index} className="stack planned-part">
              <p className="row top">
                <strong className="grow">{title}</strong>
                <Rate perSecond={perSecond} />
                {replaces && <span className="badge accent">Rewritten</span>}
              </p>
              <StepList
                steps={steps.map((step) => ({
                  ...step,
                  from: step.from?.name ?? "",
                  to: step.to?.name ?? "",
                }))}
              />
            </li>
          ))}
        </ul>
      </Section>
      {plannedFlows.length === 0 && (
        <Section title="Flows" size={flows.length} open={open}>
          <TextList items={flows} />
        </Section>
      )}
      <Section title="Sections" size={sections.length} open={open}>
        <ul>
          {sections.map(({ title, text, replaces }, index) => (
            <li key={index}>
              <details className="section planned-section" open={open && sections.length === 1}>
                <summary>
                  <ChevronRight /> <span className="grow">{title}</span>
                  {replaces && <span className="badge accent">Rewritten</span>}
                </summary>
                <Markdown text={text} />
              </details>
            </li>
          ))}
        </ul>
      </Section>
      <Decisions decisions={decisions} waiting={waiting} open={open} />
      <Section title="Assumptions" size={assumptions.length} open={open}>
        <TextList items={assumptions} />
      </Section>
    </>
  );
}

function Decisions({ decisions, waiting, open }: { decisions: Decision[]; waiting: boolean; open: boolean }) {
  const inRoom = useModel(useWorkspace().room, (state) => state.room?.decisions) ?? [];
  return (
    <Section title="Decisions" size={decisions.length} open={open}>
      <ul className="stack loose">
        {decisions.map((decision, index) => (
          <li key={index} className="planned-part">
            <p className="eyebrow">{decision.title}</p>
            <DecisionText decision={decision} about={decision.nodes.map(({ name }) => name)} />
            {replacedBy(decision, inRoom, waiting).map(({ id, title, choice }) => (
              <p key={id} className="supersedes">
                Supersedes {title}: {choice}
              </p>
            ))}
          </li>
        ))}
      </ul>
    </Section>
  );
}
