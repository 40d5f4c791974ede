import { ArrowRight } from "lucide-react";
import { stepFacts } from "../document/state/steps";
import { StepNumber } from "../document/StepList";
import { count, rate } from "../lib/format";
import { roomTitle } from "../room/state/diagram";
import { summary } from "../views/state/summary";
import type { Slide } from "./state/deck";
import type { Shown } from "./state/PresentModel";

export function SlideTitle({ shown: { slide, room, picture } }: { shown: Shown }) {
  const facts = slide.flow ? "Flow" : summary(slide.spec, room, picture);
  return (
    <header>
      <h2>{slide.title}</h2>
      <p className="muted">{slide.title === roomTitle(room) ? facts : `${roomTitle(room)} · ${facts}`}</p>
    </header>
  );
}

/** What happens in a step. It is as high on every slide of a flow, so that the picture keeps still. */
export function StepCaption({ slide: { flow, step } }: { slide: Slide }) {
  if (!flow) return null;
  if (!step) {
    const facts = [count(flow.steps.length, "step"), flow.perSecond !== undefined && rate(flow.perSecond)];
    return (
      <div className="step-caption">
        <p className="step-text muted">{facts.filter(Boolean).join(" · ")}</p>
      </div>
    );
  }
  return (
    <div className="step-caption">
      <p className="ends">
        <StepNumber number={step.number} reply={step.reply} /> {step.from}{" "}
        <ArrowRight aria-label="to" role="img" /> {step.to}
        <span className="muted">
          {" "}
          · {[`step ${step.number} of ${flow.steps.length}`, ...stepFacts(step)].join(" · ")}
        </span>
      </p>
      <p className="step-text prose" data-long={step.text.length > LONG_TEXT}>
        {step.text}
      </p>
    </div>
  );
}

/** Past this many characters, a step's text is set smaller. */
const LONG_TEXT = 110;
