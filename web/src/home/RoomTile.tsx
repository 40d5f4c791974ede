import { Ellipsis } from "lucide-react";
import { useState } from "react";
import { Link } from "wouter";
import { useName } from "../account/people";
import { exportRoom } from "../api/rooms";
import { MemberRole, type RoomInfo } from "../api/types";
import { ago, count } from "../lib/format";
import { RemoveRoomDialog, removalLabel } from "../room/RemoveRoomDialog";
import { roomTitle } from "../room/state/diagram";
import { Menu } from "../ui/Menu";
import { RenameRoomDialog } from "./RenameRoomDialog";
import { type Picture, Thumbnail } from "./Thumbnail";

/** A larger diagram is a blur at this size, and not worth its download. */
const MOST_NODES_PICTURED = 120;

interface Props {
  room: RoomInfo;
  onOpen: () => void;
  onRenamed: () => void;
  onRemoved: () => void;
}

export function RoomTile({ room, onOpen, onRenamed, onRemoved }: Props) {
  const [dialog, setDialog] = useState<"rename" | "remove">();
  const owner = useName(room.owner);
  const close = () => setDialog(undefined);
  const items = [
    ...(room.role === MemberRole.VIEWER ? [] : [{ label: "Rename…", run: () => setDialog("rename") }]),
    { label: `${removalLabel(room)}…`, run: () => setDialog("remove") },
  ];
  return (
    <li className="tile">
      <Link href={`/rooms/${room.id}`} onClick={onOpen}>
        <Thumbnail picture={pictureOf(room)} />
        <strong>{roomTitle(room)}</strong>
        <span className="muted">
          {room.nodeCount > 0 ? count(room.nodeCount, "component") : "Empty"} · {ago(room.updatedAt)}
          {room.role !== MemberRole.OWNER && ` · shared by ${owner}`}
        </span>
      </Link>
      <Menu icon={Ellipsis} label={`Actions for ${roomTitle(room)}`} compact items={items} />
      {dialog === "rename" && <RenameRoomDialog room={room} onRenamed={onRenamed} onClose={close} />}
      {dialog === "remove" && <RemoveRoomDialog room={room} onRemoved={onRemoved} onClose={close} />}
    </li>
  );
}

function pictureOf({ id, version, title, nodeCount }: RoomInfo): Picture | undefined {
  if (nodeCount === 0 || nodeCount > MOST_NODES_PICTURED) return undefined;
  return {
    // The picture has the title in it, and renaming makes no new version.
    key: `room ${id} ${version} ${title}`,
    load: async (theme) => (await exportRoom(id, "svg", { theme, version })).file,
  };
}
