import { useState } from "react";
import { renameRoom } from "../api/rooms";
import type { RoomInfo } from "../api/types";
import { useDraft } from "../lib/drafts";
import { explain } from "../lib/notices";
import { TitleInput } from "../room/TitleInput";
import { Dialog } from "../ui/Dialog";

interface Props {
  room: RoomInfo;
  onRenamed: () => void;
  onClose: () => void;
}

export function RenameRoomDialog({ room, onRenamed, onClose }: Props) {
  const [title = room.title, keep] = useDraft<string>(`${room.id}/rename`);
  const [saving, setSaving] = useState(false);
  const [failure, setFailure] = useState<unknown>();
  const finish = () => {
    keep(undefined);
    onClose();
  };
  const save = async () => {
    setSaving(true);
    try {
      await renameRoom(room.id, title.trim());
      onRenamed();
      finish();
    } catch (error) {
      setFailure(error);
      setSaving(false);
    }
  };
  return (
    <Dialog title="Rename this room" onClose={onClose}>
      <form
        className="stack loose"
        onSubmit={(event) => {
          event.preventDefault();
          void save();
        }}
      >
        <TitleInput value={title} onChange={keep} />
        {failure !== undefined && (
          <p className="callout danger" role="alert">
            The room was not renamed. {explain(failure)}
          </p>
        )}
        <div className="row end">
          <button type="button" className="button" onClick={finish}>
            Cancel
          </button>
          <button className="button primary" disabled={saving || !title.trim()}>
            Rename
          </button>
        </div>
      </form>
    </Dialog>
  );
}
