import "./changeList.css";
import { Minus, Pencil, Plus } from "lucide-react";
import { Action, type ElementChange, type FieldChange, Subject } from "../api/types";
import { place } from "../lib/format";

const ACTIONS = [
  { action: Action.ADDED, name: "added", Icon: Plus },
  { action: Action.CHANGED, name: "changed", Icon: Pencil },
  { action: Action.REMOVED, name: "removed", Icon: Minus },
];

/** What differs between two designs: additions, then changes, then removals. */
export function ChangeList({ changes }: { changes: ElementChange[] }) {
  if (changes.length === 0) return null;
  return (
    <ul className="change-list stack" aria-label="Changes">
      {ACTIONS.flatMap(({ action, name, Icon }) =>
        changes
          .filter((change) => change.action === action)
          .map((change) => (
            <li key={`${name} ${change.subject} ${change.id}`} className="row top" data-action={name}>
              <Icon role="img" aria-label={name} />
              <Description change={change} />
            </li>
          )),
      )}
    </ul>
  );
}

function Description({ change: { subject, name, fields, file, line } }: { change: ElementChange }) {
  const facts = [Subject[subject].toLowerCase(), place(file, line)];
  return (
    <div className="grow prose">
      <strong>{subject === Subject.LINK ? name.replace(" -> ", " → ") : name}</strong>{" "}
      <span className="muted">{facts.filter(Boolean).join(" · ")}</span>
      {fields.map((field) => (
        <Field key={field.field} field={field} />
      ))}
    </div>
  );
}

function Field({ field: { field, before, after } }: { field: FieldChange }) {
  // A decision's form has "About" for its `nodes`.
  const name =
    field === "nodes" ? "about" : field.replace(/[A-Z]/g, (capital) => ` ${capital.toLowerCase()}`);
  return (
    <p>
      {name}: <span className="muted">{before || "none"}</span> → {after || "none"}
    </p>
  );
}
