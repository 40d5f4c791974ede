import { ArrowRight } from "lucide-react";
import { stepFacts } from "../document/state/steps";
import { StepNumber } from "../document/StepList";
import { count, rate } from "../lib/format";
import { roomTitle } from "../room/state/diagram";
import type { Slide } from "./state/deck";
import type { Shown } from "./state/PresentModel";

export function SlideTitle({ shown: { slide, room } }: { shown: Shown }) {
  return (
    <header>
      <h2 data-long={slide.title.length > LONG_TITLE}>{slide.title}</h2>
      {slide.title !== roomTitle(room) && <p className="muted">{roomTitle(room)}</p>}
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

/** Past this many characters, a title and a step's text are set smaller. */
const LONG_TITLE = 60;
const LONG_TEXT = 110;
