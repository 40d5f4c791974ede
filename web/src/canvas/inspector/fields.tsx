import { type ComponentProps, useMemo, useState } from "react";
import { type Edge, type Node, Role, Shape } from "../../api/types";
import { elementTargets } from "../../find/targets";
import { useModel } from "../../lib/model";
import { useEditable, useWorkspace } from "../../room/context";
import { lineage, MAX_LABEL_LENGTH } from "../../room/state/diagram";
import { op } from "../../room/state/ops";
import { SearchField } from "../../ui/SearchField";
import { ElementField } from "../ElementField";
import { roleLook } from "../look";
import { changeRole } from "../state/edits";
import type { End } from "../state/links";

const ROLES = [Role.ENTRY, Role.COMPUTE, Role.MESSAGING, Role.DATA, Role.OUTPUT];

export function TextField({
  label,
  ...field
}: { label: string } & Omit<ComponentProps<typeof ElementField>, "aria-label">) {
  return (
    <label className="field">
      {label}
      <ElementField className="input" aria-label={label} maxLength={MAX_LABEL_LENGTH} {...field} />
    </label>
  );
}

/** Sets the role of every component among `nodes`. */
export function RolePicker({ nodes }: { nodes: Node[] }) {
  const { room } = useWorkspace();
  const components = nodes.filter((node) => node.shape !== Shape.TEXT);
  if (components.length === 0) return null;
  return (
    <div className="field" role="group" aria-label="Role">
      Role
      <div className="chips">
        {ROLES.map((role) => {
          const { name, fill, stroke } = roleLook(role);
          const others = components.filter((node) => node.role !== role);
          return (
            <button
              key={role}
              className="chip"
              aria-pressed={others.length === 0}
              onClick={() => void room.edit(others.map((node) => changeRole(node, role)))}
            >
              <span className="swatch" style={{ background: fill, borderColor: stroke }} /> {name}
            </button>
          );
        })}
      </div>
    </div>
  );
}

/** Chooses the group around `id`. A group cannot go inside itself. */
export function ParentField({
  id,
  value,
  onChange,
}: {
  id: string;
  value: string;
  onChange: (group: string) => void;
}) {
  const groups = useModel(useWorkspace().room, (state) => (state.past ?? state.diagram).groups);
  const options = elementTargets({ nodes: [], groups }).filter(
    (group) => !lineage(groups, group.id).includes(id),
  );
  if (options.length === 0) return null;
  return (
    <SearchField
      label="Inside"
      options={[{ id: "", name: "No group" }, ...options]}
      value={value}
      onChange={onChange}
    />
  );
}

/** Moves an end of a link without dragging. */
export function EndField({ edge, end }: { edge: Edge; end: End }) {
  const { room } = useWorkspace();
  const diagram = useModel(room, (state) => state.past ?? state.diagram);
  const options = useMemo(() => elementTargets(diagram), [diagram]);
  return (
    <SearchField
      label={end === "source" ? "From" : "To"}
      options={options}
      value={edge[end]}
      onChange={(id) => void room.edit([op.updateEdge(edge.id, { [end]: id })])}
    />
  );
}

/** Connects without dragging, for keyboards and small screens. */
export function ConnectField({ source }: { source: string }) {
  const { room, canvas } = useWorkspace();
  const editable = useEditable();
  const diagram = useModel(room, (state) => state.diagram);
  const [target, setTarget] = useState("");
  const options = useMemo(() => elementTargets(diagram).filter(({ id }) => id !== source), [diagram, source]);
  if (!editable || options.length === 0) return null;
  const connect = () => {
    canvas.connect({ source, target });
    setTarget("");
  };
  return (
    <div className="row bottom">
      <SearchField label="Connect to" options={options} value={target} onChange={setTarget} />
      <button className="button" disabled={!target} onClick={connect}>
        Connect
      </button>
    </div>
  );
}
