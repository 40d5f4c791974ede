import { ArrowDown, ArrowUp, X } from "lucide-react";
import type { Edge, FlowStep } from "../../api/types";
import { byName } from "../../lib/search";
import { IconButton } from "../../ui/IconButton";
import { NumberInput } from "../../ui/NumberInput";
import { SearchField } from "../../ui/SearchField";
import type { Directory } from "../state/steps";
import { StepNumber } from "../StepList";

interface Props {
  step: FlowStep;
  number: number;
  last: boolean;
  known: Directory;
  onChange: (fields: Partial<FlowStep>) => void;
  onMove: (by: -1 | 1) => void;
  onRemove: () => void;
}

/** One step of a flow that is being edited. */
export function StepFields({ step, number, last, known, onChange, onMove, onRemove }: Props) {
  const lost = !known.edges.has(step.edge);
  const describe = ({ source, target, label }: Edge) => {
    const ends = (step.reply ? [target, source] : [source, target]).map((id) => known.names.get(id));
    return ends.join(" → ") + (label && ` (${label})`);
  };
  const links = [...known.edges.values()].map((edge) => ({ id: edge.id, name: describe(edge) })).sort(byName);
  return (
    <li>
      <fieldset className="stack" aria-label={`Step ${number}`}>
        <div className="row step-tools">
          <StepNumber number={number} reply={step.reply} />
          <label className="switch grow" title="A reply runs backwards over its connection">
            <input
              type="checkbox"
              role="switch"
              checked={step.reply}
              onChange={(event) => onChange({ reply: event.target.checked })}
            />
            Reply
          </label>
          <IconButton
            icon={ArrowUp}
            className="up"
            label="Move up"
            disabled={number === 1}
            onClick={() => onMove(-1)}
          />
          <IconButton
            icon={ArrowDown}
            className="down"
            label="Move down"
            disabled={last}
            onClick={() => onMove(1)}
          />
          <IconButton icon={X} label="Remove the step" onClick={onRemove} />
        </div>
        <SearchField
          bare
          label="Connection"
          placeholder="Choose a connection…"
          options={links}
          value={step.edge}
          onChange={(edge) => onChange({ edge })}
        />
        {lost && (
          <p className="destructive">Its connection was removed. Choose another, or remove the step.</p>
        )}
        <textarea
          className="input"
          aria-label="What happens"
          placeholder="What happens"
          value={step.text}
          onChange={(event) => onChange({ text: event.target.value })}
        />
        <div className="row">
          <label className="field">
            Times per run
            <NumberInput placeholder="1" value={step.times} onChange={(times) => onChange({ times })} />
          </label>
          <label className="field">
            Bytes stored
            <NumberInput placeholder="None" value={step.bytes} onChange={(bytes) => onChange({ bytes })} />
          </label>
        </div>
      </fieldset>
    </li>
  );
}
