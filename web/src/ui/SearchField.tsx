import { ChevronsUpDown } from "lucide-react";
import { type KeyboardEvent, useEffect, useRef, useState } from "react";
import { type Option, useCombobox } from "./useCombobox";

interface Props {
  label: string;
  /** Leaves the label to screen readers. */
  bare?: boolean;
  placeholder?: string;
  options: Option[];
  /** The id of the chosen option. */
  value?: string;
  onChange: (id: string) => void;
}

/** Chooses from a list that may be long, by typing part of a name. */
export function SearchField({ label, bare, placeholder = "Search…", options, value, onChange }: Props) {
  const [open, setOpen] = useState(false);
  const popup = useRef<HTMLDivElement>(null);
  const { query, type, field, list } = useCombobox(label, options, open, ({ id }) => {
    close();
    if (id !== value) onChange(id);
  });
  useEffect(() => {
    popup.current?.scrollIntoView({ block: "nearest" });
  }, [open]);

  function close() {
    setOpen(false);
    type("");
  }
  const onKeyDown = (event: KeyboardEvent) => {
    field.onKeyDown(event);
    if (event.key !== (open ? "Escape" : "ArrowDown")) return;
    if (open) close();
    else setOpen(true);
    event.preventDefault();
    event.stopPropagation();
  };
  const chosen = options.find(({ id }) => id === value)?.name;
  return (
    <div className="field">
      {!bare && <span aria-hidden>{label}</span>}
      <div className="search-field">
        <input
          {...field}
          className="input"
          placeholder={chosen ?? placeholder}
          value={open ? query : (chosen ?? "")}
          onChange={(event) => {
            setOpen(true);
            type(event.target.value);
          }}
          onKeyDown={onKeyDown}
          onFocus={(event) => event.target.select()}
          onClick={() => setOpen(true)}
          onBlur={close}
        />
        <ChevronsUpDown />
        {open && (
          <div ref={popup} className="floating">
            {list}
          </div>
        )}
      </div>
    </div>
  );
}
