import type { Presence } from "../api/types";
import { useModel } from "../lib/model";
import { useWorkspace } from "./context";
import { peerColour, usePeerName } from "./peers";

const MOST_SHOWN = 4;

/** The others who have the room open. */
export function PeerAvatars() {
  const peers = useModel(useWorkspace().presence, (state) => state.peers);
  if (peers.length === 0) return null;
  return (
    <ul className="avatars" aria-label="Also here">
      {peers.slice(0, MOST_SHOWN).map((peer) => (
        <Avatar key={peer.clientId} peer={peer} />
      ))}
      {peers.length > MOST_SHOWN && <li>+{peers.length - MOST_SHOWN}</li>}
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
