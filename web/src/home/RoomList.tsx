import { Search } from "lucide-react";
import { useCallback, useLayoutEffect, useRef, useState } from "react";
import { count } from "../lib/format";
import { useDebounced } from "../lib/useDebounced";
import { useLoad } from "../lib/useLoad";
import { MAX_LABEL_LENGTH } from "../room/state/diagram";
import { Failure } from "../ui/Failure";
import { deleteAbandoned } from "./abandoned";
import { findRooms } from "./findRooms";
import { savedPosition, savePosition } from "./listPosition";
import { RoomTile } from "./RoomTile";

const FIRST_SHOWN = 6;
const MORE_SHOWN = 24;
const TYPING_PAUSE_MS = 200;

/** The user's rooms, last edited first. A first visit shows nothing here, which leaves the prompt to speak. */
export function RoomList() {
  const [saved] = useState(savedPosition);
  const [typed, setTyped] = useState(saved?.query ?? "");
  const [wanted, setWanted] = useState(saved?.wanted ?? FIRST_SHOWN);
  const query = useDebounced(typed.trim(), TYPING_PAUSE_MS);
  const { value, error, reload } = useLoad(
    useCallback(async () => {
      await deleteAbandoned();
      return findRooms(query, query ? Math.max(wanted, MORE_SHOWN) : wanted);
    }, [query, wanted]),
  );
  const loaded = value !== undefined;
  useLayoutEffect(() => {
    if (loaded && saved) scrollTo(0, saved.scrollY);
  }, [loaded, saved]);

  const section = useRef<HTMLElement>(null);
  const onRemoved = () => {
    section.current?.focus({ preventScroll: true });
    reload();
  };

  const searching = typed !== "" || Boolean(value?.query);
  if (!error && !value?.rooms.length && !searching) return null;
  return (
    <section ref={section} className="rooms" aria-labelledby="rooms" data-searching={searching} tabIndex={-1}>
      <header className="row">
        <h2 id="rooms" className="grow">
          Your rooms
        </h2>
        <label className="room-search">
          <Search />
          <input
            className="input"
            type="search"
            aria-label="Search your rooms"
            placeholder="Search by title"
            maxLength={MAX_LABEL_LENGTH}
            value={typed}
            onChange={(event) => setTyped(event.target.value)}
          />
        </label>
      </header>
      {error !== undefined && <Failure error={error} onRetry={reload} />}
      <p className={value?.rooms.length === 0 ? "empty prose" : "visually-hidden"} role="status">
        {value?.query &&
          (value.rooms.length > 0
            ? `Showing ${count(value.rooms.length, "room")}.`
            : `No room has “${value.query}” in its title.`)}
      </p>
      <ul className="tiles">
        {value?.rooms.map((room) => (
          <RoomTile
            key={room.id}
            room={room}
            onOpen={() => savePosition(typed, wanted)}
            onRenamed={reload}
            onRemoved={onRemoved}
          />
        ))}
      </ul>
      {value?.more && (
        <button className="button more" onClick={() => setWanted(value.rooms.length + MORE_SHOWN)}>
          Show more rooms
        </button>
      )}
    </section>
  );
}
