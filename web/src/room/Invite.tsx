import { Plus } from "lucide-react";
import { useCallback, useId, useState } from "react";
import { nameOf } from "../account/people";
import { ApiError } from "../api/http";
import { inviteMember, searchPeople } from "../api/people";
import { setMember } from "../api/rooms";
import { type Member, MemberRole } from "../api/types";
import { useDraft, useTextDraft } from "../lib/drafts";
import { explain } from "../lib/notices";
import { useDebounced } from "../lib/useDebounced";
import { useLoad } from "../lib/useLoad";
import { Select } from "../ui/Select";
import { invitees } from "./state/invitees";

export const GRANTS = [
  [MemberRole.EDITOR, "Can edit"],
  [MemberRole.VIEWER, "Can view"],
] as const;

const MOST_SUGGESTED = 4;
const TYPING_PAUSE_MS = 200;

interface Props {
  roomId: string;
  members: Member[];
  onAdded: () => void;
}

/** Adds one person or several. Those who are refused stay in the field. */
export function Invite({ roomId, members, onAdded }: Props) {
  const [typed, setTyped] = useTextDraft(`${roomId}/invite`);
  const [role = MemberRole.EDITOR, setRole] = useDraft<MemberRole>(`${roomId}/invite/role`);
  const [adding, setAdding] = useState(false);
  const [refused, setRefused] = useState<{ person: string; error: unknown }[]>([]);
  const hintId = useId();
  const wanted = invitees(typed);

  /** Makes a request for each of `some`, and takes those for whom it succeeds out of the field. */
  const add = async (some: string[], request: (person: string) => Promise<Member>) => {
    setAdding(true);
    const failures: typeof refused = [];
    for (const person of some)
      await request(person).catch((error: unknown) => failures.push({ person, error }));
    const left = wanted.filter((it) => !some.includes(it) || failures.some(({ person }) => person === it));
    setTyped(left.join(", "));
    setRefused([
      ...refused.filter(({ person }) => left.includes(person) && !some.includes(person)),
      ...failures,
    ]);
    setAdding(false);
    onAdded();
  };
  return (
    <form
      className="stack"
      onSubmit={(event) => {
        event.preventDefault();
        void add(wanted, (person) => inviteMember(roomId, person, role));
      }}
    >
      <div className="row wrap end invite">
        <input
          className="input grow"
          aria-label="People to add"
          aria-describedby={hintId}
          placeholder="Names or email addresses"
          autoCapitalize="none"
          autoComplete="off"
          spellCheck={false}
          readOnly={adding}
          value={typed}
          onChange={(event) => setTyped(event.target.value)}
        />
        <Select<MemberRole> aria-label="Access to give" options={GRANTS} value={role} onChange={setRole} />
        <button className="button primary" disabled={adding || wanted.length === 0}>
          {wanted.length > 1 ? `Add ${wanted.length}` : "Add"}
        </button>
      </div>
      <Suggestions
        part={wanted.at(-1) ?? ""}
        members={members}
        onChoose={(user) => void add(wanted.slice(-1), () => setMember(roomId, user, role))}
      />
      {refused.map(({ person, error }) => (
        <p key={person} className="callout danger prose" role="alert">
          {person} was not added. {explain(error)}{" "}
          {error instanceof ApiError && error.reason === "PERSON_NOT_FOUND" && (
            <button
              type="button"
              className="link"
              onClick={() => void add([person], () => setMember(roomId, person, role))}
            >
              It is their exact user id
            </button>
          )}
        </p>
      ))}
      <p id={hintId} className="muted prompt-note">
        Put commas between several. Someone who has never signed in gets access when they do. No email is
        sent, so give them the link.
      </p>
    </form>
  );
}

interface SuggestionsProps {
  part: string;
  members: Member[];
  onChoose: (user: string) => void;
}

/** People whose name or address holds `part`. They are a convenience, so a failed search shows none. */
function Suggestions({ part, members, onChoose }: SuggestionsProps) {
  const query = useDebounced(part, TYPING_PAUSE_MS);
  const { value } = useLoad(
    useCallback(async () => ({ query, people: query ? await searchPeople(query) : [] }), [query]),
  );
  const found = value?.query === part ? value.people : [];
  const offered = found.filter(({ user }) => !members.some((member) => member.user === user));
  if (offered.length === 0) return null;
  return (
    <ul className="choices" aria-label="Suggestions">
      {offered.slice(0, MOST_SUGGESTED).map((person) => (
        <li key={person.user}>
          <button type="button" className="list-row suggestion" onClick={() => onChoose(person.user)}>
            <Plus /> <strong>{nameOf(person.user, person)}</strong>{" "}
            <span className="muted">{person.name && person.email}</span>
          </button>
        </li>
      ))}
    </ul>
  );
}
