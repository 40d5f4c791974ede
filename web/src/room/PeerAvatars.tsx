import type { Presence } from "../api/types";
import { useModel } from "../lib/model";
import { useMedia } from "../lib/useMedia";
import { useWorkspace } from "./context";
import { peerColour, usePeerName } from "./peers";

/** The others who have the room open. */
export function PeerAvatars() {
  const peers = useModel(useWorkspace().presence, (state) => state.peers);
  // The room's title comes first in a narrow header.
  const circles = useMedia("(width < 1280px)") ? 1 : 4;
  const shown = peers.length > circles ? circles - 1 : circles;
  const others = peers.length - shown;
  if (peers.length === 0) return null;
  return (
    <ul className="avatars" aria-label="Also here">
      {peers.slice(0, shown).map((peer) => (
        <Avatar key={peer.clientId} peer={peer} />
      ))}
      {others > 0 && <li title={`${others} others are here`}>+{others}</li>}
    </ul>
  );
}

function Avatar({ peer }: { peer: Presence }) {
  const name = usePeerName(peer);
  return (
    <li style={{ background: peerColour(peer) }} title={name} aria-label={name}>
      {Array.from(name)[0]?.toUpperCase()}
    </li>
  );
}
