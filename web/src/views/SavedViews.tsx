import { Bookmark, BookmarkPlus, Pencil, Trash2 } from "lucide-react";
import { useRef, useState } from "react";
import { useModel } from "../lib/model";
import { useEditable, useWorkspace } from "../room/context";
import { MAX_LABEL_LENGTH } from "../room/state/diagram";
import { DraftField } from "../ui/DraftField";
import { IconButton } from "../ui/IconButton";
import { useShownRoom } from "./hooks";
import { SaveViewDialog } from "./SaveViewDialog";
import { ViewRow } from "./ViewRow";

/** The room's saved views, in the order that they are presented. */
export function SavedViews() {
  const { views } = useWorkspace();
  const all = useShownRoom().views;
  const editable = useEditable();
  const openId = useModel(views, (state) => state.saved?.id);
  const [renaming, setRenaming] = useState<string>();
  const [saving, setSaving] = useState(false);
  const list = useRef<HTMLUListElement>(null);
  // The control that has the focus is about to go.
  const keepFocus = () => list.current?.closest<HTMLElement>(".views-panel")?.focus();
  if (all.length === 0 && !editable) return null;
  return (
    <>
      <h3 className="eyebrow">Saved</h3>
      <ul ref={list} aria-label="Saved views">
        {all.map((view) =>
          view.id === renaming ? (
            <li key={view.id} className="row">
              <DraftField
                className="input grow"
                aria-label="Title of the view"
                autoFocus
                required
                maxLength={MAX_LABEL_LENGTH}
                value={view.title}
                onCommit={(title) => void views.rename(view, title)}
                onDone={() => {
                  setRenaming(undefined);
                  keepFocus();
                }}
              />
            </li>
          ) : (
            <ViewRow
              key={view.id}
              icon={Bookmark}
              name={view.title}
              current={view.id === openId}
              onOpen={() => views.open(view)}
            >
              {editable && (
                <>
                  <IconButton
                    icon={Pencil}
                    label={`Rename ${view.title}`}
                    onClick={() => setRenaming(view.id)}
                  />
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
          ),
        )}
        {editable && (
          <ViewRow
            icon={BookmarkPlus}
            name="Save what is on show…"
            current={false}
            onOpen={() => setSaving(true)}
          />
        )}
      </ul>
      {saving && <SaveViewDialog onClose={() => setSaving(false)} />}
    </>
  );
}
