import { Kind, type Node, type NodeUpdate, Shape } from "../../api/types";
import { notices } from "../../lib/notices";
import { useWorkspace } from "../../room/context";
import { type Fields, op } from "../../room/state/ops";
import { ChoiceField } from "../../ui/ChoiceField";
import { kindName, KINDS } from "../kinds";
import { shapeLook } from "../look";
import { changeReplicas } from "../state/edits";
import { ConnectField, ParentField, RolePicker, TextField } from "./fields";
import { OriginNote } from "./OriginNote";

const SHAPES = [
  [Shape.RECTANGLE, "Rectangle"],
  [Shape.PILL, "Pill"],
  [Shape.CYLINDER, "Cylinder"],
  [Shape.HEXAGON, "Hexagon"],
  [Shape.DIAMOND, "Diamond"],
  [Shape.CIRCLE, "Circle"],
] as const;

export function NodeFields({ node }: { node: Node }) {
  const { room } = useWorkspace();
  const update = (fields: Fields<NodeUpdate>) => void room.edit([op.updateNode(node.id, fields)]);
  const setReplicas = (typed: string) =>
    void notices.attempt("The replicas were not changed.", () => {
      const change = changeReplicas(node, typed);
      if (!change) throw new Error("give a whole number from 1, or leave it blank");
      return room.edit([change]);
    });
  const note = node.shape === Shape.TEXT;
  return (
    <>
      <OriginNote origin={node.origin} />
      <TextField
        id={node.id}
        label={note ? "Text" : "Name"}
        required
        multiline={note}
        value={node.label}
        onCommit={(label) => update({ label })}
      />
      {!note && (
        <>
          <div className="row">
            <ChoiceField<Kind>
              label="Kind"
              options={[[Kind.UNSPECIFIED, "Not stated"], ...KINDS]}
              value={node.kind}
              onChange={(kind) => update({ kind })}
            />
            <div className="replicas">
              <TextField
                id={node.id}
                label="Replicas"
                placeholder="Unknown"
                inputMode="numeric"
                value={node.replicas?.toString() ?? ""}
                onCommit={setReplicas}
              />
            </div>
          </div>
          <TextField
            id={node.id}
            label="Technology"
            value={node.technology}
            onCommit={(technology) => update({ technology })}
          />
          <TextField
            id={node.id}
            label="Responsibility"
            multiline
            maxLength={undefined}
            value={node.responsibility}
            onCommit={(responsibility) => update({ responsibility })}
          />
          <RolePicker nodes={[node]} />
          <div className="row">
            <TextField
              id={node.id}
              label="Kicker"
              placeholder={node.technology || kindName(node.kind) || shapeLook(node.shape).defaultKicker}
              value={node.kicker}
              onCommit={(kicker) => update({ kicker })}
            />
            <ChoiceField<Shape>
              label="Shape"
              options={SHAPES}
              value={node.shape}
              onChange={(shape) => update({ shape })}
            />
          </div>
        </>
      )}
      <ParentField id={node.id} value={node.group} onChange={(group) => update({ group })} />
      <ConnectField source={node.id} />
    </>
  );
}
