import { useInfo } from "../account/context";
import { deleteRoom, removeMember } from "../api/rooms";
import { MemberRole, type RoomInfo } from "../api/types";
import { notices } from "../lib/notices";
import { ConfirmDialog } from "../ui/Dialog";
import { roomTitle } from "./state/diagram";

interface Props {
  room: Pick<RoomInfo, "id" | "title" | "role">;
  onRemoved: () => void;
  onClose: () => void;
}

export function removalLabel({ role }: Props["room"]): string {
  return role === MemberRole.OWNER ? "Delete room" : "Leave room";
}

/** Takes a room off the user's list: its owner deletes it, and anyone else leaves it. */
export function RemoveRoomDialog({ room, onRemoved, onClose }: Props) {
  const { user } = useInfo();
  const owned = room.role === MemberRole.OWNER;
  const remove = () => {
    (owned ? deleteRoom(room.id) : removeMember(room.id, user)).then(onRemoved, (error: unknown) =>
      notices.fail(owned ? "The room was not deleted." : "You have not left the room.", error),
    );
  };
  return (
    <ConfirmDialog
      title={owned ? "Delete this room?" : "Leave this room?"}
      action={removalLabel(room)}
      onConfirm={remove}
      onClose={onClose}
    >
      {owned
        ? `“${roomTitle(room)}” will be deleted for everyone, with its history and conversations. This cannot be undone.`
        : `You will no longer be able to open “${roomTitle(room)}”, unless its owner adds you again.`}
    </ConfirmDialog>
  );
}
