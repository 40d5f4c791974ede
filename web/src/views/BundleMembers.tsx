import { Delivery } from "../api/types";
import { directory } from "../document/state/steps";
import { byName } from "../lib/search";
import { useWorkspace } from "../room/context";
import { useShownRoom } from "./hooks";

/** The links or components that one element of a view stands for. Each leads to its own details. */
export function BundleMembers({ members }: { members: string[] }) {
  const workspace = useWorkspace();
  const { names, edges } = directory(useShownRoom());
  const rows = members.map((id) => {
    const edge = edges.get(id);
    if (!edge)
      return {
        id,
        name: names.get(id) ?? "",
        detail: "",
        open: () => workspace.goTo({ id, type: "component" }),
      };
    const name = [edge.source, edge.target].map((end) => names.get(end)).join(" → ");
    const detail = [edge.label, edge.delivery === Delivery.ASYNC && "async"].filter(Boolean).join(" · ");
    return { id, name, detail, open: () => workspace.canvas.select([id]) };
  });
  return (
    <ul className="bundle-members" aria-label="What it stands for">
      {rows.sort(byName).map(({ id, name, detail, open }) => (
        <li key={id}>
          <button className="list-row" onClick={open}>
            {name} {detail && <span className="muted">{detail}</span>}
          </button>
        </li>
      ))}
    </ul>
  );
}
