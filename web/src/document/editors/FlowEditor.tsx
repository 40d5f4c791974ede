import { Plus } from "lucide-react";
import { useMemo, useRef } from "react";
import { flushSync } from "react-dom";
import type { Flow, FlowStep } from "../../api/types";
import { useModel } from "../../lib/model";
import { useWorkspace } from "../../room/context";
import { NumberInput } from "../../ui/NumberInput";
import { merged } from "../state/draft";
import { directory, nextStep } from "../state/steps";
import { Editor, type EditorProps } from "./Editor";
import { StepFields } from "./StepFields";

export function FlowEditor(props: EditorProps<Flow>) {
  const { room, doc } = useWorkspace();
  const diagram = useModel(room, (state) => state.diagram);
  const known = useMemo(() => directory(diagram), [diagram]);
  const list = useRef<HTMLOListElement>(null);
  const { id, perSecond, steps } = merged(props.draft, props.stored);
  const type = (fields: Partial<Flow>) => doc.type(id, fields);

  /** Rows are keyed by place, so the focus has to be sent after the step that it was on. */
  const rearrange = (next: FlowStep[], place: number, control = "select") => {
    flushSync(() => type({ steps: next }));
    const row = list.current?.children[place];
    (row?.querySelector<HTMLElement>(`${control}:enabled`) ?? row?.querySelector("select"))?.focus();
  };
  return (
    <Editor
      {...props}
      placeholder="Place an order"
      complete={steps.length > 0 && steps.every(({ edge }) => known.edges.has(edge))}
    >
      <label className="field">
        Runs per second
        <NumberInput placeholder="Unknown" value={perSecond} onChange={(rate) => type({ perSecond: rate })} />
      </label>
      <ol ref={list} className="step-forms" aria-label="Steps">
        {steps.map((step, index) => (
          <StepFields
            key={index}
            step={step}
            number={index + 1}
            last={index === steps.length - 1}
            known={known}
            onChange={(fields) => type({ steps: steps.with(index, { ...step, ...fields }) })}
            onMove={(by) =>
              rearrange(
                steps.toSpliced(index, 1).toSpliced(index + by, 0, step),
                index + by,
                by < 0 ? ".up" : ".down",
              )
            }
            onRemove={() => rearrange(steps.toSpliced(index, 1), Math.min(index, steps.length - 2))}
          />
        ))}
      </ol>
      {diagram.edges.length > 0 ? (
        <button
          type="button"
          className="button small"
          data-repeatable
          onClick={() => rearrange([...steps, nextStep(steps, diagram.edges)], steps.length)}
        >
          <Plus /> Add a step
        </button>
      ) : (
        <p className="callout">
          A flow’s steps run over connections. Connect two components on the canvas first.
        </p>
      )}
    </Editor>
  );
}
