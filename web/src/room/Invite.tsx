import { useId, useState } from "react";
import { useInfo } from "../account/context";
import { setMember } from "../api/rooms";
import { MemberRole } from "../api/types";
import { useTextDraft } from "../lib/drafts";
import { explain } from "../lib/notices";
import { Select } from "../ui/Select";

export const GRANTS = [
  [MemberRole.EDITOR, "Can edit"],
  [MemberRole.VIEWER, "Can view"],
] as const;

/** Adds one person or several. The ids that are refused stay in the field. */
export function Invite({ roomId, onAdded }: { roomId: string; onAdded: () => void }) {
  const [typed, setTyped] = useTextDraft(`${roomId}/invite`);
  const [role, setRole] = useState<MemberRole>(MemberRole.EDITOR);
  const [adding, setAdding] = useState(false);
  const [refused, setRefused] = useState<{ user: string; error: unknown }[]>([]);
  const hintId = useId();
  const users = [...new Set(typed.split(/[,;]/).map((user) => user.trim()))].filter(Boolean);

  const add = async () => {
    setAdding(true);
    const failures: typeof refused = [];
    for (const user of users)
      await setMember(roomId, user, role).catch((error: unknown) => failures.push({ user, error }));
    setTyped(failures.map(({ user }) => user).join(", "));
    setRefused(failures);
    setAdding(false);
    onAdded();
  };
  return (
    <form
      className="stack"
      onSubmit={(event) => {
        event.preventDefault();
        void add();
      }}
    >
      <div className="row wrap end invite">
        <input
          className="input grow"
          aria-label="User to add"
          aria-describedby={hintId}
          placeholder="User ids, with commas between"
          autoCapitalize="none"
          spellCheck={false}
          readOnly={adding}
          value={typed}
          onChange={(event) => setTyped(event.target.value)}
        />
        <Select aria-label="Access to give" options={GRANTS} value={role} onChange={setRole} />
        <button className="button primary" disabled={adding || users.length === 0}>
          {users.length > 1 ? `Add ${users.length}` : "Add"}
        </button>
      </div>
      <p id={hintId} className="muted prose prompt-note">
        An id must match exactly, capitals too, and is not checked. Each person sees theirs at the top of the
        home page. Yours is <strong>{useInfo().user}</strong>.
      </p>
      {refused.map(({ user, error }) => (
        <p key={user} className="callout danger prose" role="alert">
          {user} was not added. {explain(error)}
        </p>
      ))}
    </form>
  );
}
