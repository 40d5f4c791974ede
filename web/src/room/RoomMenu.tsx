import { Ellipsis } from "lucide-react";
import { useState } from "react";
import { useLocation } from "wouter";
import { useSignOut } from "../account/AccountMenu";
import { useModel } from "../lib/model";
import { useMedia } from "../lib/useMedia";
import { Menu } from "../ui/Menu";
import { ThemeMenu, useThemeItems } from "../ui/ThemeMenu";
import { useWorkspace } from "./context";
import { removalLabel, RemoveRoomDialog } from "./RemoveRoomDialog";

/** The theme, and what is done to the room as a whole. A narrow header has space for one menu only. */
export function RoomMenu({ onAlternatives }: { onAlternatives: () => void }) {
  const room = useModel(useWorkspace().room, (state) => state.room);
  const [, navigate] = useLocation();
  const narrow = useMedia("(width < 600px)");
  const themes = useThemeItems().map((item) => ({ ...item, label: `${item.label} theme` }));
  const signOut = useSignOut();
  const [removing, setRemoving] = useState(false);
  if (!room) return null;
  const items = [
    ...(narrow ? themes : []),
    { label: "Alternatives…", run: onAlternatives },
    { label: `${removalLabel(room)}…`, run: () => setRemoving(true) },
    ...signOut,
  ];
  return (
    <>
      {!narrow && <ThemeMenu />}
      <Menu icon={Ellipsis} label="More" compact items={items} />
      {removing && (
        <RemoveRoomDialog
          room={room}
          onRemoved={() => navigate("/", { replace: true })}
          onClose={() => setRemoving(false)}
        />
      )}
    </>
  );
}
