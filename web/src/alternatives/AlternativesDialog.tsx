import "./alternatives.css";
import { Columns2 } from "lucide-react";
import { useCallback, useState } from "react";
import { Link } from "wouter";
import { copyRoom, listCopies } from "../api/alternatives";
import { hasCode } from "../api/http";
import { getRoom } from "../api/rooms";
import type { RoomInfo } from "../api/types";
import { findRooms } from "../home/findRooms";
import { ago } from "../lib/format";
import { useModel } from "../lib/model";
import { useDebounced } from "../lib/useDebounced";
import { useLoad } from "../lib/useLoad";
import { useWorkspace } from "../room/context";
import { roomTitle } from "../room/state/diagram";
import { Dialog } from "../ui/Dialog";
import { Failure } from "../ui/Failure";
import { CopyForm } from "./CopyForm";
import { comparisonAddress } from "./state/adoption";

type Listed = Pick<RoomInfo, "id" | "title" | "updatedAt"> & { relation?: string };

const MOST_FOUND = 6;
const TYPING_PAUSE_MS = 200;

/** Starts an alternative to the room, and leads to its comparison with any other. */
export function AlternativesDialog({ onClose }: { onClose: () => void }) {
  const { room } = useWorkspace();
  const originalId = useModel(room, (state) => state.room?.copiedFrom?.roomId);
  const version = useModel(room, (state) => state.past?.version);
  const [typed, setTyped] = useState("");
  const query = useDebounced(typed.trim(), TYPING_PAUSE_MS);
  const { value, error, reload } = useLoad<Listed[]>(
    useCallback(
      async () => (query ? (await findRooms(query, MOST_FOUND)).rooms : relatives(room.id, originalId)),
      [query, room.id, originalId],
    ),
  );
  const others = value?.filter(({ id }) => id !== room.id);
  return (
    <Dialog title="Alternatives" onClose={onClose}>
      <p>
        Try another way in a copy of {version === undefined ? "this room" : `version ${version}`}. Then
        compare the two, and adopt the one that you prefer.
      </p>
      <CopyForm action="Try an alternative" copy={(options) => copyRoom(room.id, version, options)} />
      <section className="stack relatives" aria-labelledby="relatives">
        <h3 id="relatives" className="eyebrow">
          Compare with
        </h3>
        <input
          className="input"
          type="search"
          aria-label="Find a room to compare with"
          placeholder="Find any room by its title"
          value={typed}
          onChange={(event) => setTyped(event.target.value)}
        />
        {error !== undefined && <Failure error={error} onRetry={reload} />}
        <ul className="choices">
          {others?.map((other) => (
            <li key={other.id} className="row">
              <Link href={`/rooms/${other.id}`} className="list-row grow" title="Open it">
                <strong>{roomTitle(other)}</strong>{" "}
                <span className="muted">
                  {[other.relation, ago(other.updatedAt)].filter(Boolean).join(" · ")}
                </span>
              </Link>
              <Link
                className="button small"
                aria-label={`Compare with ${roomTitle(other)}`}
                // The original comes first, since it is the one that adopts.
                href={
                  other.id === originalId
                    ? comparisonAddress(other.id, room.id)
                    : comparisonAddress(room.id, other.id)
                }
              >
                <Columns2 /> Compare
              </Link>
            </li>
          ))}
        </ul>
        <p className="muted" role="status">
          {others?.length === 0 &&
            (query ? "No other room has that in its title." : "This room has no copies yet.")}
        </p>
      </section>
    </Dialog>
  );
}

/** The room's original, its own copies and the original's other copies, as far as the user can open them. */
async function relatives(roomId: string, originalId: string | undefined): Promise<Listed[]> {
  const as = (relation: string) => (rooms: Listed[]) => rooms.map((room) => ({ ...room, relation }));
  const lists = [listCopies(roomId).then(as("A copy of this room"))];
  if (originalId) {
    lists.unshift(readable(originalId).then(as("The original")));
    lists.push(listCopies(originalId).then(as("Another copy of the original")));
  }
  return (await Promise.all(lists)).flat();
}

async function readable(roomId: string): Promise<Listed[]> {
  try {
    return [await getRoom(roomId)];
  } catch (error) {
    if (hasCode(error, "NOT_FOUND")) return [];
    throw error;
  }
}
