import "./steps.css";
import { ArrowRight } from "lucide-react";
import { amount } from "../lib/format";
import { type NamedStep, stepFacts } from "./state/steps";

/** A flow's steps, numbered as they are on the canvas. */
export function StepList({ steps }: { steps: NamedStep[] }) {
  return (
    <ol className="steps">
      {steps.map((step, index) => {
        const { from, to, reply, text } = step;
        const facts = stepFacts(step);
        return (
          <li key={index}>
            <StepNumber number={index + 1} reply={reply} />
            <div className="grow">
              <p className="ends">
                {from} <ArrowRight aria-label="to" role="img" /> {to}
                {facts.length > 0 && <span className="facts"> · {facts.join(" · ")}</span>}
              </p>
              {text && <p className="prose">{text}</p>}
            </div>
          </li>
        );
      })}
    </ol>
  );
}

export function StepNumber({ number, reply }: { number: number; reply: boolean }) {
  return <span className={reply ? "step-number back" : "step-number"}>{number}</span>;
}

/** How often a flow starts, if that is known. */
export function Rate({ perSecond }: { perSecond?: number }) {
  if (perSecond === undefined) return null;
  return (
    <span className="badge" title="Runs per second">
      {amount(perSecond)}/s
    </span>
  );
}
