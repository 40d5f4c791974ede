import { type Node, type NodeUpdate, Shape } from "../../api/types";
import { useWorkspace } from "../../room/context";
import { type Fields, op } from "../../room/state/ops";
import { shapeLook } from "../look";
import { ChoiceField, ConnectField, ParentField, RolePicker, TextField } from "./fields";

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
  const note = node.shape === Shape.TEXT;
  return (
    <>
      <TextField
        label={note ? "Text" : "Name"}
        required
        multiline={note}
        value={node.label}
        onCommit={(label) => update({ label })}
      />
      {!note && (
        <>
          <RolePicker nodes={[node]} />
          <div className="row">
            <TextField
              label="Kind"
              placeholder={shapeLook(node.shape).defaultKicker}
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
          <TextField
            label="Responsibility"
            multiline
            maxLength={undefined}
            value={node.responsibility}
            onCommit={(responsibility) => update({ responsibility })}
          />
        </>
      )}
      <ParentField id={node.id} value={node.group} onChange={(group) => update({ group })} />
      <ConnectField source={node.id} />
    </>
  );
}
