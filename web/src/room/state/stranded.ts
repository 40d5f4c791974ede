// What a person had typed in a room when they lost the right to send it.
import { places as commentPlaces } from "../../comments/state/CommentsModel";
import { type Outgoing, places } from "../../conversation/state/unsent";
import { merged } from "../../document/state/draft";
import { noun } from "../../document/state/parts";
import { drafts } from "../../lib/drafts";
import { wordsIn } from "./outbox/refusals";
import type { Workspace } from "./Workspace";

export interface Stranded {
  /** Such as "Your message". */
  name: string;
  text: string;
  discard: () => void;
}

/** Someone who can still see the room can still send their comments. */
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
  return [
    kept("Your message", places.outgoing(id), outgoing?.text ?? ""),
    kept("Your message", places.message(id)),
    ...forms,
    ...comments.map((place) => kept("Your comment", place)),
  ].filter(({ text }) => text.trim());
}
