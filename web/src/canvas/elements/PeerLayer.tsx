import { useViewportStore, ViewportPortal } from "@xyflow/react";
import { MousePointer2 } from "lucide-react";
import { useModel } from "../../lib/model";
import { useWorkspace } from "../../room/context";
import { peerColour, usePeerName } from "../../room/peers";
import { type Diagram, pick } from "../../room/state/diagram";
import type { Peer } from "../../room/state/PresenceModel";
import { rectOf } from "../geometry/rect";

/** Other people's cursors and selections. A cursor is at a place in the room, which a view does not have. */
export function PeerLayer({ diagram, cursors }: { diagram: Diagram; cursors: boolean }) {
  const peers = useModel(useWorkspace().presence, (state) => state.peers);
  return (
    <ViewportPortal>
      {peers.map((peer) => (
        <div key={peer.clientId} aria-hidden style={{ color: peerColour(peer) }}>
          <Selection peer={peer} diagram={diagram} />
          {cursors && <Cursor peer={peer} />}
        </div>
      ))}
    </ViewportPortal>
  );
}

function Selection({ peer, diagram }: { peer: Peer; diagram: Diagram }) {
  const { nodes, groups } = pick(diagram, new Set(peer.selection));
  return [...nodes, ...groups].map((item) => {
    const { x, y, width, height } = rectOf(item);
    return <div key={item.id} className="peer-selection" style={{ left: x, top: y, width, height }} />;
  });
}

function Cursor({ peer }: { peer: Peer }) {
  const name = usePeerName(peer);
  const zoom = useViewportStore((state) => state.transform[2]);
  if (!peer.cursor) return null;
  return (
    <div
      className="peer-cursor"
      style={{ translate: `${peer.cursor.x}px ${peer.cursor.y}px`, scale: 1 / zoom }}
    >
      <MousePointer2 />
      <span style={{ background: peerColour(peer) }}>{name}</span>
    </div>
  );
}
