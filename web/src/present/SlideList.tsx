import { useEffect, useRef } from "react";
import { StepNumber } from "../document/StepList";
import { useModel } from "../lib/model";
import { useWorkspace } from "../room/context";

/** Every slide, to jump to. */
export function SlideList({ onChosen }: { onChosen: () => void }) {
  const { present } = useWorkspace();
  const { slides, index } = useModel(present, (state) => state);
  const list = useRef<HTMLElement>(null);
  useEffect(() => list.current?.querySelector<HTMLElement>("[aria-current=true] button")?.focus(), [index]);
  return (
    <nav ref={list} className="slide-list floating" aria-label="Slides">
      <ol>
        {slides.map(({ id, title, step }, at) => (
          <li key={id} aria-current={at === index}>
            <button
              className={step ? "list-row step" : "list-row"}
              onClick={() => {
                present.goTo(at);
                onChosen();
              }}
            >
              {step && <StepNumber number={step.number} reply={step.reply} />}
              <span>{step ? step.text || `${step.from} → ${step.to}` : title}</span>
            </button>
          </li>
        ))}
      </ol>
    </nav>
  );
}
