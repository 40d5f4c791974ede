import "./find.css";
import { Bookmark, Box, Group, Route, Search, StickyNote, X } from "lucide-react";
import { useEffect, useMemo, useRef } from "react";
import { useModel } from "../lib/model";
import { useWorkspace } from "../room/context";
import { IconButton } from "../ui/IconButton";
import { useCombobox } from "../ui/useCombobox";
import { allTargets } from "./targets";

const ICONS = {
  component: <Box />,
  note: <StickyNote />,
  group: <Group />,
  flow: <Route />,
  view: <Bookmark />,
};

/** Finds anything in the room by name, whatever the view shows. */
export function FindDialog({ onClose }: { onClose: () => void }) {
  const workspace = useWorkspace();
  const { diagram, room, past } = useModel(workspace.room, (state) => state);
  const dialog = useRef<HTMLDialogElement>(null);
  const options = useMemo(() => {
    const targets = room ? allTargets(past ?? diagram, past ?? room) : [];
    return targets.map((target) => ({ ...target, icon: ICONS[target.type] }));
  }, [diagram, room, past]);
  const { query, type, field, list } = useCombobox("Find", options, true, (target) => {
    dialog.current?.close();
    workspace.goTo(target);
  });
  useEffect(() => {
    if (!dialog.current?.open) dialog.current?.showModal();
  }, []);
  return (
    <dialog
      ref={dialog}
      className="dialog find"
      aria-label="Find in this room"
      closedby="any"
      onClose={onClose}
    >
      <header className="row">
        <Search />
        <input
          {...field}
          className="grow"
          placeholder="Find by name, technology or kind"
          enterKeyHint="go"
          maxLength={100}
          value={query}
          onChange={(event) => type(event.target.value)}
        />
        <IconButton icon={X} label="Close" shortcut="Escape" onClick={() => dialog.current?.close()} />
      </header>
      {list}
    </dialog>
  );
}
