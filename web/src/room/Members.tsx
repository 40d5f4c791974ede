import { X } from "lucide-react";
import { useCallback, useState } from "react";
import { useName, usePerson } from "../account/people";
import { listMembers, removeMember, setMember } from "../api/rooms";
import { type Member, MemberRole } from "../api/types";
import { useModel } from "../lib/model";
import { explain } from "../lib/notices";
import { useLoad } from "../lib/useLoad";
import { Failure } from "../ui/Failure";
import { IconButton } from "../ui/IconButton";
import { Select } from "../ui/Select";
import { useWorkspace } from "./context";
import { GRANTS, Invite } from "./Invite";

/** Who has access. Only the owner can change it. */
export function Members() {
  const { room } = useWorkspace();
  const owner = useModel(room, (state) => state.room?.role === MemberRole.OWNER);
  const members = useLoad(useCallback(() => listMembers(room.id), [room]));
  const [refusal, setRefusal] = useState<unknown>();
  const change = (request: Promise<unknown>) => {
    setRefusal(undefined);
    request.then(members.reload, setRefusal);
  };
  const isOwner = ({ role }: Member) => Number(role === MemberRole.OWNER);
  const listed = members.value?.toSorted((a, b) => isOwner(b) - isOwner(a)) ?? [];

  return (
    <>
      {members.error !== undefined && <Failure error={members.error} onRetry={members.reload} />}
      <ul className="members" aria-label="Members">
        {listed.map((member) => (
          <MemberRow key={member.user} member={member} onChange={owner ? change : undefined} />
        ))}
      </ul>
      {owner && <Invite roomId={room.id} members={listed} onAdded={members.reload} />}
      {refusal !== undefined && (
        <p className="callout danger" role="alert">
          {explain(refusal)}
        </p>
      )}
    </>
  );
}

interface RowProps {
  member: Member;
  /** Unset for those who may not change access. */
  onChange?: (request: Promise<unknown>) => void;
}

function MemberRow({ member: { user, role, invited }, onChange }: RowProps) {
  const { room } = useWorkspace();
  const [name, email] = [useName(user), usePerson(user)?.email];
  const detail = invited ? "Has not signed in yet" : email !== name && email;
  return (
    <li className="row">
      <div className="grow prose">
        <bdi>{name}</bdi>
        {detail && <p className="muted prompt-note">{detail}</p>}
      </div>
      {onChange && role !== MemberRole.OWNER ? (
        <>
          <Select
            aria-label={`Access for ${name}`}
            options={GRANTS}
            value={role}
            onChange={(next) => onChange(setMember(room.id, user, next))}
          />
          <IconButton
            icon={X}
            label={`Remove ${name}`}
            onClick={() => onChange(removeMember(room.id, user))}
          />
        </>
      ) : (
        <span className="muted">{GRANTS.find(([grant]) => grant === role)?.[1] ?? "Owner"}</span>
      )}
    </li>
  );
}
