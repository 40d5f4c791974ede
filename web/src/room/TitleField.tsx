import { useState } from "react";
import { drafts } from "../lib/drafts";
import { DraftField } from "../ui/DraftField";
import { useWorkspace } from "./context";
import { dialogPlaces } from "./state/dialogPlaces";

/** Renames the room. A title that is half typed outlasts a reload and a new sign-in. */
export function TitleField({ title }: { title: string }) {
  const { room } = useWorkspace();
  const place = dialogPlaces.roomTitle(room.id);
  const [resumed] = useState(drafts.get(place) as string | undefined);
  return (
    <DraftField
      className="room-title"
      aria-label="Room title"
      required
      value={title}
      initialDraft={resumed}
      autoFocus={resumed !== undefined}
      onDraft={(draft) => drafts.set(place, draft)}
      onCommit={(text) => void room.rename(text)}
    />
  );
}
