import type { Group, GroupUpdate } from "../../api/types";
import { useWorkspace } from "../../room/context";
import { type Fields, op } from "../../room/state/ops";
import { ConnectField, ParentField, TextField } from "./fields";

export function GroupFields({ group }: { group: Group }) {
  const { room } = useWorkspace();
  const update = (fields: Fields<GroupUpdate>) => void room.edit([op.updateGroup(group.id, fields)]);
  return (
    <>
      <TextField
        id={group.id}
        label="Name"
        required
        value={group.label}
        onCommit={(label) => update({ label })}
      />
      <ParentField id={group.id} value={group.parent} onChange={(parent) => update({ parent })} />
      <ConnectField source={group.id} />
      <p className="muted">Deleting a group keeps what is in it.</p>
    </>
  );
}
