import { ArrowLeftRight } from "lucide-react";
import { Arrow, Delivery, type Edge, type EdgeUpdate } from "../../api/types";
import { useWorkspace } from "../../room/context";
import { type Fields, op } from "../../room/state/ops";
import { ChoiceField } from "../../ui/ChoiceField";
import { reverse } from "../state/links";
import { EndField, TextField } from "./fields";
import { OriginNote } from "./OriginNote";

const DELIVERIES = [
  [Delivery.SYNC, "Sync"],
  [Delivery.ASYNC, "Async"],
] as const;

const ARROWS = [
  [Arrow.FORWARD, "One way"],
  [Arrow.BOTH, "Both ways"],
  [Arrow.NONE, "None"],
] as const;

export function EdgeFields({ edge }: { edge: Edge }) {
  const { room } = useWorkspace();
  const update = (fields: Fields<EdgeUpdate>) => void room.edit([op.updateEdge(edge.id, fields)]);
  return (
    <>
      <OriginNote origin={edge.origin} />
      <TextField id={edge.id} label="Label" value={edge.label} onCommit={(label) => update({ label })} />
      <EndField edge={edge} end="source" />
      <EndField edge={edge} end="target" />
      <div className="row">
        <ChoiceField<Delivery>
          label="Delivery"
          options={DELIVERIES}
          value={edge.delivery}
          onChange={(delivery) => update({ delivery })}
        />
        <ChoiceField<Arrow>
          label="Arrow"
          options={ARROWS}
          value={edge.arrow}
          onChange={(arrow) => update({ arrow })}
        />
      </div>
      <button className="button" onClick={() => void room.edit([reverse(edge)])}>
        <ArrowLeftRight /> Reverse
      </button>
    </>
  );
}
