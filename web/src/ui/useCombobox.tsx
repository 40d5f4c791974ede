import "./combobox.css";
import { type KeyboardEvent, type ReactNode, useEffect, useId, useState } from "react";
import { type Searchable, search } from "../lib/search";

export interface Option extends Searchable {
  id: string;
  icon?: ReactNode;
  /** Shown after the name. */
  detail?: string;
}

/** Typing narrows a longer list faster than scrolling would. */
const MOST_LISTED = 100;

/** A text field that searches `options`: the field's props, and the list to show with it while it is `open`. */
export function useCombobox<Item extends Option>(
  label: string,
  options: Item[],
  open: boolean,
  onChoose: (option: Item) => void,
) {
  const id = useId();
  const [query, setQuery] = useState("");
  const [wanted, setWanted] = useState(0);
  const found = open ? search(options, query) : [];
  const listed = found.slice(0, MOST_LISTED);
  const active = Math.min(wanted, listed.length - 1);
  const activeId = active >= 0 ? `${id}-${active}` : undefined;
  useEffect(() => {
    if (activeId) document.getElementById(activeId)?.scrollIntoView({ block: "nearest" });
  }, [activeId]);

  const type = (text: string) => {
    setQuery(text);
    setWanted(0);
  };
  const onKeyDown = (event: KeyboardEvent) => {
    const option = listed[active];
    if (!open || event.nativeEvent.isComposing) return;
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (!step && event.key !== "Enter") return;
    event.preventDefault();
    if (!option) return;
    if (step) setWanted((active + step + listed.length) % listed.length);
    else onChoose(option);
  };

  const field = {
    role: "combobox",
    "aria-label": label,
    "aria-expanded": listed.length > 0,
    "aria-controls": listed.length > 0 ? id : undefined,
    "aria-activedescendant": activeId,
    "aria-autocomplete": "list",
    autoComplete: "off",
    autoCapitalize: "off",
    spellCheck: false,
    onKeyDown,
  } as const;
  const list = (
    // The field keeps the focus.
    <div className="options" onMouseDown={(event) => event.preventDefault()}>
      {listed.length > 0 && (
        <ul id={id} role="listbox" aria-label="Matches">
          {listed.map((option, index) => (
            <li
              key={option.id}
              id={`${id}-${index}`}
              role="option"
              aria-selected={index === active}
              onPointerMove={() => setWanted(index)}
              onClick={() => onChoose(option)}
            >
              {option.icon}
              <span className="name">{option.name}</span> <span className="muted">{option.detail}</span>
            </li>
          ))}
        </ul>
      )}
      <p className="muted" role="status">
        {found.length === 0 && "Nothing matches"}
        {found.length > listed.length && `Type to search the other ${found.length - listed.length}`}
      </p>
    </div>
  );
  return { query, type, field, list };
}
