import { Trash2 } from "lucide-react";
import { type KeyboardEvent, type ReactNode, useEffect, useRef } from "react";
import { useWorkspace } from "../../room/context";
import { IconButton } from "../../ui/IconButton";
import { reveal } from "../reveal";
import { clash, type Draft, isTouched, merged } from "../state/draft";
import { noun, type Part } from "../state/parts";

export interface EditorProps<Edited extends Part> {
  draft: Draft<Edited>;
  /** The part as the room has it now, if it does. */
  stored: Edited | undefined;
}

const CLASHES = {
  changed: "This was changed while you were editing. Saving puts what you typed in its place.",
  deleted: "This was deleted while you were editing. Saving brings it back.",
};

interface Props extends EditorProps<Part> {
  /** An example of a title. */
  placeholder: string;
  /** Whether the fields hold enough to save. */
  complete?: boolean;
  children: ReactNode;
}

/** The form around a part's own fields. Ctrl+Enter saves, and Escape leaves it if nothing was typed. */
export function Editor({ draft, stored, placeholder, complete = true, children }: Props) {
  const { doc } = useWorkspace();
  const form = useRef<HTMLFormElement>(null);
  useEffect(() => {
    form.current?.scrollIntoView({ block: "nearest" });
  }, []);
  const { id, title } = merged(draft, stored);
  const kind = noun(draft.base);
  const overruled = clash(draft, stored);
  const ready = complete && title.trim() !== "";

  const finish = (action: "save" | "delete" | "close") => {
    void doc[action](id);
    // The form held the focus, so the keyboard carries on from what took its place.
    requestAnimationFrame(() => {
      if (document.activeElement === document.body) reveal(id);
    });
  };
  const onKeyDown = (event: KeyboardEvent<HTMLFormElement>) => {
    if (event.nativeEvent.isComposing) return;
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) event.currentTarget.requestSubmit();
    else if (event.key !== "Escape") return;
    else if (!isTouched(draft)) finish("close");
    event.preventDefault();
  };
  return (
    <form
      ref={form}
      className="card editor"
      aria-label={`${draft.isNew ? "New" : "Edit"} ${kind}`}
      onKeyDown={onKeyDown}
      onSubmit={(event) => {
        event.preventDefault();
        if (ready) finish("save");
      }}
    >
      <label className="field">
        Title
        <input
          className="input"
          autoFocus
          placeholder={placeholder}
          value={title}
          onChange={(event) => doc.type(id, { title: event.target.value })}
        />
      </label>
      {children}
      {overruled && (
        <p className="callout warning" role="status">
          {CLASHES[overruled]}
        </p>
      )}
      <div className="card-actions row">
        {stored && !draft.isNew && (
          <IconButton icon={Trash2} label={`Delete this ${kind}`} onClick={() => finish("delete")} />
        )}
        <span className="grow" />
        <button type="button" className="button small" onClick={() => finish("close")}>
          Cancel
        </button>
        <button className="button small primary" disabled={!ready}>
          Save
        </button>
      </div>
    </form>
  );
}
