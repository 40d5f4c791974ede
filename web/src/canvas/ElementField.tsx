import { type ComponentProps, useState } from "react";
import { useWorkspace } from "../room/context";
import { mayEdit, pick } from "../room/state/diagram";
import { DraftField } from "../ui/DraftField";
import { idsOf } from "../views/state/picture";
import { centre, extent } from "./geometry/rect";

interface Props extends ComponentProps<typeof DraftField> {
  /** Of the node, link or group. */
  id: string;
  "aria-label": string;
}

/** A text of a node, a link or a group. What is typed in it outlasts a reload, and the element's removal. */
export function ElementField({ id, onCommit, ...field }: Props) {
  const { room, canvas } = useWorkspace();
  const { typing } = canvas;
  const name = field["aria-label"];
  const [resumed] = useState(() => {
    const kept = typing.in(id, name);
    return kept?.unsaved && mayEdit(room.state.room) ? kept.text : undefined;
  });
  // Once the element is gone, its text is for `OrphanDialog`.
  const exists = () => idsOf(room.state.diagram).has(id);
  const track = (draft: string | undefined) => {
    const area = extent(pick(room.state.diagram, new Set([id])));
    const at = area ? centre(area) : { x: 0, y: 0 };
    if (exists())
      typing.keep({ id, field: name, text: draft ?? field.value, unsaved: draft !== undefined, at });
  };
  const leave = () => {
    if (typing.in(id, name) && exists()) typing.keep(undefined);
  };
  const commit = (text: string) => {
    if (!exists()) return;
    const kept = typing.in(id, name);
    if (kept) typing.keep({ ...kept, text });
    onCommit(text);
  };

  return (
    <DraftField
      {...field}
      initialDraft={resumed}
      autoFocus={field.autoFocus === true || resumed !== undefined}
      onDraft={track}
      onLeave={leave}
      onCommit={commit}
    />
  );
}
