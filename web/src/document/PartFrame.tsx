import { Focus, Pencil } from "lucide-react";
import type { ComponentProps, ReactNode } from "react";
import { CommentButton } from "../comments/CommentButton";
import { useModel } from "../lib/model";
import { useEditable, useWorkspace } from "../room/context";
import { IconButton } from "../ui/IconButton";
import type { Entry } from "./state/outline";
import { noun } from "./state/parts";

const EFFECTS = { added: "Planned", changed: "Will change", removed: "Will be removed" };

interface Props {
  entry: Entry;
  /** Whether it has anything to highlight on the canvas. */
  highlights?: boolean;
  /** Says what the plan does to it, in place of the usual words. */
  effectName?: string;
  badge?: ReactNode;
  /** The part as it is now, when the plan would change it. */
  before?: ReactNode;
  children: ReactNode;
}

/** What sections, flows and decisions share: a title, the plan's effect, and the way to edit. */
export function PartFrame({ entry, highlights = false, effectName, badge, before, children }: Props) {
  const { part, stored, effect } = entry;
  const { doc, panes } = useWorkspace();
  const editable = useEditable();
  const selected = useModel(doc, (state) => highlights && state.selected === part.id);
  const kind = noun(part);
  const Heading = kind === "section" ? "h3" : "h4";
  const toggle = () => doc.select(selected ? undefined : part.id);
  const pointing: ComponentProps<"article"> = {
    onPointerEnter: ({ pointerType }) => doc.pointAt(pointerType === "touch" ? undefined : part.id),
    onPointerLeave: () => doc.pointAt(undefined),
    onFocus: ({ target }) => {
      if (target.matches(".part-title:focus-visible")) doc.pointAt(part.id);
    },
    onBlur: () => doc.pointAt(undefined),
    onClick: ({ target }) => {
      const onControl = target instanceof Element && target.closest("button, summary");
      if (!onControl && getSelection()?.isCollapsed) toggle();
    },
  };
  return (
    <article
      className={`part ${kind}-part ${effect ?? ""}`}
      aria-label={part.title}
      data-part={part.id}
      data-selected={highlights ? selected : undefined}
      tabIndex={-1}
      {...(highlights && pointing)}
    >
      <header className="row top">
        <Heading className="grow">
          {highlights ? (
            <button
              className="part-title"
              aria-pressed={selected}
              title="Highlight on the canvas"
              onClick={toggle}
            >
              {part.title}
            </button>
          ) : (
            part.title
          )}
        </Heading>
        {badge}
        {effect && (
          <span className={`badge ${effect === "removed" ? "danger" : "accent"}`}>
            {effectName ?? EFFECTS[effect]}
          </span>
        )}
        {stored && <CommentButton id={stored.id} name={`${kind} ${stored.title}`} />}
        {editable && stored && (
          <IconButton
            icon={Pencil}
            className="edit"
            label={`Edit ${kind} ${stored.title}`}
            onClick={() => doc.edit(stored)}
          />
        )}
      </header>
      {selected && (
        <button className="button small narrow-only" onClick={() => panes.bringForward("canvas")}>
          <Focus /> See it on the canvas
        </button>
      )}
      {children}
      {effect === "changed" && before && (
        <details className="before">
          <summary>As it is now</summary>
          {before}
        </details>
      )}
    </article>
  );
}
