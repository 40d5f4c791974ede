import type { Decision } from "../../api/types";
import { Section } from "../../ui/Section";
import { TextList } from "../../ui/TextList";

interface Props {
  flows?: string[];
  decisions: Decision[];
  assumptions?: string[];
}

/** Why a design is as it is. */
export function Reasoning({ flows = [], decisions, assumptions = [] }: Props) {
  return (
    <>
      <Section title="Flows" size={flows.length}>
        <TextList items={flows} />
      </Section>
      <Section title="Decisions" size={decisions.length}>
        <ul className="stack">
          {decisions.map(({ title, choice, rationale, alternatives }, index) => (
            <li key={index} className="decision">
              <p className="eyebrow">{title}</p>
              <strong>{choice}</strong>
              <p>{rationale}</p>
              {alternatives.length > 0 && <p className="muted">Alternatives: {alternatives.join(" · ")}</p>}
            </li>
          ))}
        </ul>
      </Section>
      <Section title="Assumptions" size={assumptions.length}>
        <TextList items={assumptions} />
      </Section>
    </>
  );
}
