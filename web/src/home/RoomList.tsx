import { Trash2 } from "lucide-react";
import { useCallback, useState } from "react";
import { Link } from "wouter";
import { deleteRoom, exportRoom, listRooms } from "../api/rooms";
import { MemberRole, type RoomInfo } from "../api/types";
import { ago, count } from "../lib/format";
import { notices } from "../lib/notices";
import { useLoad } from "../lib/useLoad";
import { roomTitle } from "../room/state/diagram";
import { ConfirmDialog } from "../ui/Dialog";
import { Failure } from "../ui/Failure";
import { IconButton } from "../ui/IconButton";
import { Thumbnail } from "./Thumbnail";

const FIRST_PAGE_SIZE = 6;
const PAGE_SIZE = 24;
/** A larger diagram is a blur at this size, and not worth its download. */
const MOST_NODES_PICTURED = 120;

async function loadRooms(pages: number) {
  let { rooms, nextPageToken } = await listRooms(FIRST_PAGE_SIZE);
  for (let loaded = 1; loaded < pages && nextPageToken; loaded++) {
    const page = await listRooms(PAGE_SIZE, nextPageToken);
    rooms = [...rooms, ...page.rooms];
    nextPageToken = page.nextPageToken;
  }
  return { rooms, more: nextPageToken !== "" };
}

/** The user's rooms. A first visit shows nothing here, which leaves the prompt to speak. */
export function RoomList() {
  const [pages, setPages] = useState(1);
  const [doomed, setDoomed] = useState<RoomInfo>();
  const { value, error, reload } = useLoad(useCallback(() => loadRooms(pages), [pages]));
  const remove = (id: string) => {
    deleteRoom(id).then(reload, (cause: unknown) => notices.fail("The room was not deleted.", cause));
  };

  if (!error && !value?.rooms.length) return null;
  return (
    <section aria-labelledby="rooms">
      <h2 id="rooms">Your rooms</h2>
      {error !== undefined && <Failure error={error} onRetry={reload} />}
      <ul className="tiles">
        {value?.rooms.map((room) => (
          <RoomTile key={room.id} room={room} onDelete={() => setDoomed(room)} />
        ))}
      </ul>
      {value?.more && (
        <button className="button more" onClick={() => setPages(pages + 1)}>
          Show more rooms
        </button>
      )}
      {doomed && (
        <ConfirmDialog
          title="Delete this room?"
          action="Delete room"
          onConfirm={() => remove(doomed.id)}
          onClose={() => setDoomed(undefined)}
        >
          “{roomTitle(doomed)}” will be deleted for everyone, with its history and conversations. This cannot
          be undone.
        </ConfirmDialog>
      )}
    </section>
  );
}

function RoomTile({ room, onDelete }: { room: RoomInfo; onDelete: () => void }) {
  const pictured = room.nodeCount > 0 && room.nodeCount <= MOST_NODES_PICTURED;
  const owned = room.role === MemberRole.OWNER;
  return (
    <li className="tile">
      <Link href={`/rooms/${room.id}`}>
        <Thumbnail
          load={pictured ? async (theme) => (await exportRoom(room.id, "svg", { theme })).file : undefined}
        />
        <strong>{roomTitle(room)}</strong>
        <span className="muted">
          {room.nodeCount > 0 ? count(room.nodeCount, "component") : "Empty"} · {ago(room.updatedAt)}
          {!owned && ` · shared by ${room.owner}`}
        </span>
      </Link>
      {owned && <IconButton icon={Trash2} label={`Delete ${roomTitle(room)}`} onClick={onDelete} />}
    </li>
  );
}
