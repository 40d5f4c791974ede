import { Bookmark, BookmarkPlus, Pencil, Trash2 } from "lucide-react";
import { useRef, useState } from "react";
import type { View } from "../api/types";
import { useModel } from "../lib/model";
import { useEditable, useWorkspace } from "../room/context";
import { paneOf } from "../ui/focus";
import { IconButton } from "../ui/IconButton";
import { useShownRoom } from "./hooks";
import { ViewRow } from "./ViewRow";
import { RenameViewDialog, SaveViewDialog } from "./ViewTitleDialog";

/** The room's saved views, in the order that they are presented. */
export function SavedViews() {
  const { views } = useWorkspace();
  const all = useShownRoom().views;
  const editable = useEditable();
  const openId = useModel(views, (state) => state.saved?.id);
  const [renaming, setRenaming] = useState<View>();
  const [saving, setSaving] = useState(false);
  const list = useRef<HTMLUListElement>(null);
  // The control that has the focus is about to go.
  const keepFocus = () => paneOf(list.current)?.focus();
  if (all.length === 0 && !editable) return null;
  return (
    <>
      <h3 className="eyebrow">Saved</h3>
      <ul ref={list} aria-label="Saved views">
        {all.map((view) => (
          <ViewRow
            key={view.id}
            icon={Bookmark}
            name={view.title}
            current={view.id === openId}
            onOpen={() => views.open(view)}
          >
            {editable && (
              <>
                <IconButton icon={Pencil} label={`Rename ${view.title}`} onClick={() => setRenaming(view)} />
                <IconButton
                  icon={Trash2}
                  label={`Delete ${view.title}`}
                  onClick={() => {
                    keepFocus();
                    void views.remove(view);
                  }}
                />
              </>
            )}
          </ViewRow>
        ))}
        {editable && (
          <ViewRow
            icon={BookmarkPlus}
            name="Save what is on show…"
            current={false}
            onOpen={() => setSaving(true)}
          />
        )}
      </ul>
      {editable && saving && <SaveViewDialog onClose={() => setSaving(false)} />}
      {editable && renaming && <RenameViewDialog view={renaming} onClose={() => setRenaming(undefined)} />}
    </>
  );
}
