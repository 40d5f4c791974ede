import { useInfo } from "../account/context";
import { useModel } from "../lib/model";
import { useWorkspace } from "./context";
import { peerColour, peerName } from "./peers";

const MOST_SHOWN = 4;

/** The others who have the room open. */
export function PeerAvatars() {
  const info = useInfo();
  const peers = useModel(useWorkspace().presence, (state) => state.peers);
  if (peers.length === 0) return null;
  return (
    <ul className="avatars" aria-label="Also here">
      {peers.slice(0, MOST_SHOWN).map((peer) => {
        const name = peerName(peer, info);
        return (
          <li key={peer.clientId} style={{ background: peerColour(peer) }} title={name} aria-label={name}>
            {Array.from(name)[0]?.toUpperCase()}
          </li>
        );
      })}
      {peers.length > MOST_SHOWN && <li>+{peers.length - MOST_SHOWN}</li>}
    </ul>
  );
}
