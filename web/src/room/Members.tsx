import { X } from "lucide-react";
import { useCallback, useState } from "react";
import { listMembers, removeMember, setMember } from "../api/rooms";
import { MemberRole } from "../api/types";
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

  return (
    <>
      {members.error !== undefined && <Failure error={members.error} onRetry={members.reload} />}
      <ul className="members" aria-label="Members">
        {members.value?.map(({ user, role }) => (
          <li key={user} className="row">
            <span className="grow prose">{user}</span>
            {owner && role !== MemberRole.OWNER ? (
              <>
                <Select
                  aria-label={`Access for ${user}`}
                  options={GRANTS}
                  value={role}
                  onChange={(next) => change(setMember(room.id, user, next))}
                />
                <IconButton
                  icon={X}
                  label={`Remove ${user}`}
                  onClick={() => change(removeMember(room.id, user))}
                />
              </>
            ) : (
              <span className="muted">{GRANTS.find(([grant]) => grant === role)?.[1] ?? "Owner"}</span>
            )}
          </li>
        ))}
      </ul>
      {owner && <Invite roomId={room.id} onAdded={members.reload} />}
      {refusal !== undefined && (
        <p className="callout danger" role="alert">
          {explain(refusal)}
        </p>
      )}
    </>
  );
}
