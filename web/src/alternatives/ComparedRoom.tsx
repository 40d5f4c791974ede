import { type ReactNode, useCallback } from "react";
import { Link } from "wouter";
import { exportComparison } from "../api/alternatives";
import { exportRoom } from "../api/rooms";
import type { Room } from "../api/types";
import { count } from "../lib/format";
import type { Theme } from "../lib/theme";
import { tally } from "../review/state/findings";
import { roomTitle } from "../room/state/diagram";
import { Picture } from "../ui/Picture";
import { isComponent } from "../views/state/summary";
import type { Side } from "./state/comparison";

interface Props {
  side: Side;
  /** The room whose differences from this one are marked in the picture. */
  against?: Room;
  /** What can be decided about it. */
  children: ReactNode;
}

export function ComparedRoom({ side: { room, review }, against, children }: Props) {
  const load = useCallback(
    async (theme: Theme) =>
      against
        ? exportComparison(room, against, theme)
        : (await exportRoom(room.id, "svg", { theme, version: room.version })).file,
    [room, against],
  );
  const facts = [
    count(room.nodes.filter(isComponent).length, "component"),
    count(room.edges.length, "connection"),
    tally(review.findings) || "no findings",
  ];
  return (
    <section className="stack" aria-label={roomTitle(room)}>
      <header className="row">
        <div className="grow">
          <h2>
            <Link href={`/rooms/${room.id}`}>{roomTitle(room)}</Link>
          </h2>
          <p className="muted">{facts.join(" · ")}</p>
        </div>
        {children}
      </header>
      <Picture
        load={load}
        alt={against ? "The design, with its differences from the other marked" : "The design"}
        fileName={`${roomTitle(room)}.svg`}
      />
    </section>
  );
}
