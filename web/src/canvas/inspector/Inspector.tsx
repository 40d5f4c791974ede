import { Trash2, X } from "lucide-react";
import type { ReactNode } from "react";
import { Shape } from "../../api/types";
import { CommentButton } from "../../comments/CommentButton";
import { count } from "../../lib/format";
import { useModel } from "../../lib/model";
import { PartReview } from "../../review/PartReview";
import { useEditable, useWorkspace } from "../../room/context";
import { type Diagram, pick } from "../../room/state/diagram";
import { IconButton } from "../../ui/IconButton";
import { BundleMembers } from "../../views/BundleMembers";
import { ViewActions } from "../../views/ViewActions";
import { EdgeFields } from "./EdgeFields";
import { GroupFields } from "./GroupFields";
import { NodeFields } from "./NodeFields";
import { SelectionFields } from "./SelectionFields";
import { useFarSide } from "./useFarSide";

/** The details of what is selected. */
export function Inspector() {
  const { room, canvas, views } = useWorkspace();
  const editable = useEditable();
  const diagram = useModel(room, (state) => state.past ?? state.diagram);
  const selection = useModel(canvas, (state) => state.selection);
  const dragging = useModel(canvas, (state) => state.moving.size > 0 || state.resizing !== undefined);
  const picked = pick(diagram, selection);
  const picture = useModel(views, (state) => state.picture);
  const farSide = useFarSide(picture ? pick(picture.diagram, selection) : picked);
  const [only = ""] = selection.size === 1 ? selection : [];
  const members = picture?.bundles.get(only);
  const stored = describe(picked);
  const chosen: Description | undefined =
    stored ??
    (members && {
      title: count(
        members.length,
        picture?.diagram.nodes.some(({ id }) => id === only) ? "component" : "connection",
      ),
      fields: null,
    });
  if (!chosen) return null;
  return (
    <section
      className="inspector floating"
      data-faded={dragging}
      data-far-side={farSide}
      aria-label="Details"
      tabIndex={-1}
    >
      <header className="row">
        <h2 className="eyebrow grow">{chosen.title}</h2>
        {stored && only && <CommentButton id={only} name={`this ${chosen.title.toLowerCase()}`} />}
        {editable && stored && (
          <IconButton
            icon={Trash2}
            label="Delete the selection"
            shortcut="Delete"
            onClick={() => canvas.removeSelection()}
          />
        )}
        <IconButton icon={X} label="Close details" onClick={() => canvas.select([])} />
      </header>
      {chosen.part && <ViewActions id={chosen.part} />}
      {members && <BundleMembers members={members} />}
      {chosen.part && <PartReview id={chosen.part} />}
      <fieldset key={[...selection].join()} disabled={!editable}>
        {chosen.fields}
      </fieldset>
    </section>
  );
}

interface Description {
  title: string;
  fields: ReactNode;
  /** The id of the one component or group that is selected. */
  part?: string;
}

function describe({ nodes, edges, groups }: Diagram): Description | undefined {
  const size = nodes.length + edges.length + groups.length;
  if (size > 1) return { title: `${size} selected`, fields: <SelectionFields nodes={nodes} /> };
  if (nodes[0]) {
    const fields = <NodeFields node={nodes[0]} />;
    return nodes[0].shape === Shape.TEXT
      ? { title: "Note", fields }
      : { title: "Component", fields, part: nodes[0].id };
  }
  if (edges[0]) return { title: "Connection", fields: <EdgeFields edge={edges[0]} /> };
  return groups[0] && { title: "Group", fields: <GroupFields group={groups[0]} />, part: groups[0].id };
}
