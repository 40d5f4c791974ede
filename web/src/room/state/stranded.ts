// What a person had typed in a room when they lost the right to send it.
import { places as commentPlaces } from "../../comments/state/CommentsModel";
import { type Outgoing, places } from "../../conversation/state/unsent";
import { merged } from "../../document/state/draft";
import { noun } from "../../document/state/parts";
import { drafts } from "../../lib/drafts";
import { dialogPlaces } from "./dialogPlaces";
import { wordsIn } from "./outbox/refusals";
import type { Workspace } from "./Workspace";

export interface Stranded {
  /** Such as "Your message". */
  name: string;
  text: string;
  discard: () => void;
}

/** Someone who can still see the room can still send their comments, and copy it. */
export function strandedTexts({ room, doc }: Workspace): Stranded[] {
  const { id } = room;
  const kept = (name: string, place: string, text = drafts.get(place) as string | undefined): Stranded => ({
    name,
    text: text ?? "",
    discard: () => drafts.set(place, undefined),
  });
  const outgoing = drafts.get(places.outgoing(id)) as Outgoing | undefined;
  const forms = [...doc.state.drafts.values()].map((draft) => ({
    name: `Your ${noun(draft.base)}`,
    text: wordsIn([draft.typed]) && wordsIn([merged(draft, undefined)]),
    discard: () => doc.close(draft.base.id),
  }));
  const comments = room.state.failure
    ? drafts.under(commentPlaces.thread(id)).filter((place) => place !== commentPlaces.subject(id))
    : [];
  const allUnder = (name: string, prefix: string) =>
    drafts.under(prefix).map((place) => kept(name, place, wordsIn([drafts.get(place)])));
  return [
    kept("Your message", places.outgoing(id), outgoing?.text ?? ""),
    kept("Your message", places.message(id)),
    ...forms,
    ...allUnder("Your reason", dialogPlaces.acceptance(id, "")),
    ...allUnder("Your decision", dialogPlaces.verdict(id, "adopt", "")),
    ...allUnder("Your decision", dialogPlaces.verdict(id, "reject", "")),
    ...allUnder("Your view’s title", dialogPlaces.viewTitle(id, "")),
    kept("Your title", dialogPlaces.roomTitle(id)),
    ...(room.state.failure ? [kept("Your alternative’s title", dialogPlaces.copyTitle(id))] : []),
    ...comments.map((place) => kept("Your comment", place)),
  ].filter(({ text }) => text.trim());
}
