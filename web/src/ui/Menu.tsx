import { Check, type LucideIcon } from "lucide-react";
import { type KeyboardEvent, useEffect, useRef, useState } from "react";

export interface MenuItem {
  label: string;
  hint?: string;
  /** Makes it one of several choices. */
  checked?: boolean;
  run: () => void;
}

interface Props {
  icon: LucideIcon;
  label: string;
  /** Leaves the label to the tooltip. */
  compact?: boolean;
  /** A line above the items. */
  note?: string;
  items: MenuItem[];
}

/** A button that opens a list of actions, with the keys of a native menu. */
export function Menu({ icon: Icon, label, compact, note, items }: Props) {
  const [open, setOpen] = useState(false);
  const trigger = useRef<HTMLButtonElement>(null);
  const list = useRef<HTMLDivElement>(null);
  useEffect(() => list.current?.querySelector("button")?.focus(), [open]);

  const close = () => {
    setOpen(false);
    trigger.current?.focus();
  };
  const onKeyDown = (event: KeyboardEvent) => {
    const buttons = [...event.currentTarget.querySelectorAll("button")];
    const at = buttons.findIndex((button) => button === document.activeElement);
    const next = { ArrowDown: (at + 1) % buttons.length, ArrowUp: at - 1, Home: 0, End: -1 }[event.key];
    if (next !== undefined) buttons.at(next)?.focus();
    else if (event.key === "Escape") close();
    else return;
    event.preventDefault();
  };

  return (
    <div
      className="menu"
      onBlur={(event) => {
        if (!event.currentTarget.contains(event.relatedTarget)) setOpen(false);
      }}
      // Safari does not focus a clicked button, which would read as leaving the menu.
      onMouseDown={(event) => event.preventDefault()}
    >
      <button
        ref={trigger}
        className="button quiet"
        title={compact ? label : undefined}
        aria-haspopup="menu"
        aria-expanded={open}
        onClick={() => setOpen(!open)}
      >
        <Icon /> <span className={compact ? "visually-hidden" : "wide-label"}>{label}</span>
      </button>
      {open && (
        <div
          ref={list}
          className="menu-list floating"
          role="menu"
          aria-label={label}
          aria-description={note}
          onKeyDown={onKeyDown}
        >
          {note && (
            <p className="menu-note muted" aria-hidden>
              {note}
            </p>
          )}
          {items.map((item) => (
            <button
              key={item.label}
              role={item.checked === undefined ? "menuitem" : "menuitemradio"}
              aria-checked={item.checked}
              tabIndex={-1}
              onClick={() => {
                close();
                item.run();
              }}
            >
              {item.label} <span className="muted">{item.hint}</span>
              {item.checked && <Check />}
            </button>
          ))}
        </div>
      )}
    </div>
  );
}
