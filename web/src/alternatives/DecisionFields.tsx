import type { Room } from "../api/types";
import { TextArea } from "../document/editors/TextArea";
import { useDraft } from "../lib/drafts";
import { MAX_LABEL_LENGTH, roomTitle } from "../room/state/diagram";
import { dialogPlaces } from "../room/state/dialogPlaces";

export interface Words {
  title: string;
  rationale: string;
}

/** What the user has written of a verdict on `other`. The server writes whatever is left empty. */
export function useWords(roomId: string, other: Room, verdict: "adopt" | "reject") {
  const [words = { title: "", rationale: "" }, keep] = useDraft<Words>(
    dialogPlaces.verdict(roomId, verdict, other.id),
  );
  return [words, keep] as const;
}

interface Props {
  other: Room;
  words: Words;
  onChange: (words: Words) => void;
}

export function DecisionFields({ other, words, onChange }: Props) {
  return (
    <>
      <label className="field">
        What was to decide?
        <input
          className="input"
          placeholder={`Whether to adopt “${roomTitle(other)}”`}
          maxLength={MAX_LABEL_LENGTH}
          value={words.title}
          onChange={(event) => onChange({ ...words, title: event.target.value })}
        />
      </label>
      <TextArea
        label="Why this one?"
        className="reason"
        value={words.rationale}
        onChange={(rationale) => onChange({ ...words, rationale })}
      />
    </>
  );
}
