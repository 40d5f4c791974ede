import { X } from "lucide-react";
import { type DecisionRecord, DecisionStatus, Shape } from "../../api/types";
import { elementTargets } from "../../find/targets";
import { useModel } from "../../lib/model";
import { useWorkspace } from "../../room/context";
import { ChoiceField } from "../../ui/ChoiceField";
import { SearchField } from "../../ui/SearchField";
import { merged } from "../state/draft";
import { isSuperseded } from "../state/parts";
import { Editor, type EditorProps } from "./Editor";
import { TextArea } from "./TextArea";

interface FieldProps {
  decision: DecisionRecord;
  onChange: (fields: Partial<DecisionRecord>) => void;
}

const STATUSES = [
  [DecisionStatus.ACCEPTED, "Accepted"],
  [DecisionStatus.SUPERSEDED, "Superseded"],
] as const;

export function DecisionEditor(props: EditorProps<DecisionRecord>) {
  const { doc } = useWorkspace();
  const decision = merged(props.draft, props.stored);
  const type = (fields: Partial<DecisionRecord>) => doc.type(decision.id, fields);
  return (
    <Editor {...props} placeholder="What had to be decided" complete={decision.choice.trim() !== ""}>
      <TextArea label="Choice" value={decision.choice} onChange={(choice) => type({ choice })} />
      <TextArea
        label="Rationale"
        placeholder="Why it fits, and what it costs"
        value={decision.rationale}
        onChange={(rationale) => type({ rationale })}
      />
      <TextArea
        label="Alternatives"
        placeholder="One a line"
        value={decision.alternatives.join("\n")}
        onChange={(text) => type({ alternatives: text.split("\n") })}
      />
      <Components decision={decision} onChange={type} />
      {!props.draft.isNew && <Status decision={decision} onChange={type} />}
    </Editor>
  );
}

function Components({ decision: { nodes: ids }, onChange }: FieldProps) {
  const nodes = useModel(useWorkspace().room, (state) => state.diagram.nodes);
  const chosen = nodes.filter(({ id }) => ids.includes(id));
  const others = nodes.filter(({ id, shape }) => !ids.includes(id) && shape !== Shape.TEXT);
  if (nodes.length === 0) return null;
  return (
    <>
      <SearchField
        label="About"
        placeholder="Add a component…"
        options={elementTargets({ nodes: others, groups: [] })}
        onChange={(id) => onChange({ nodes: [...ids, id] })}
      />
      {chosen.length > 0 && (
        <div className="chips">
          {chosen.map(({ id, label }) => (
            <button
              key={id}
              type="button"
              className="chip"
              aria-label={`Remove ${label}`}
              onClick={() => onChange({ nodes: ids.filter((other) => other !== id) })}
            >
              {label} <X />
            </button>
          ))}
        </div>
      )}
    </>
  );
}

function Status({ decision, onChange }: FieldProps) {
  const decisions = useModel(useWorkspace().room, (state) => state.room?.decisions) ?? [];
  const successors = decisions
    .filter(
      (other) => other.id !== decision.id && (!isSuperseded(other) || other.id === decision.supersededBy),
    )
    .map(({ id, title, choice }) => [id, `${title}: ${choice}`] as const);
  return (
    <div className="row">
      <ChoiceField<DecisionStatus>
        label="Status"
        options={STATUSES}
        value={decision.status}
        onChange={(status) => onChange({ status, supersededBy: "" })}
      />
      {isSuperseded(decision) && (
        <ChoiceField
          label="Replaced by"
          options={[["", "Nothing"], ...successors]}
          value={decision.supersededBy}
          onChange={(supersededBy) => onChange({ supersededBy })}
        />
      )}
    </div>
  );
}
