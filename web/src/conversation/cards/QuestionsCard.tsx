import type { Question } from "../../api/types";
import { useDraft } from "../../lib/drafts";
import { useModel } from "../../lib/model";
import { useWorkspace } from "../../room/context";
import { Section } from "../../ui/Section";
import { TextList } from "../../ui/TextList";
import { isBusy } from "../state/ConversationModel";
import { isOpenRound } from "../state/thread";
import { type Picks, places } from "../state/unsent";
import { QuestionsForm } from "./QuestionsForm";

/** A round of questions: a form while they are open, and a folded list afterwards. */
export function QuestionsCard({ messageId, questions }: { messageId: string; questions: Question[] }) {
  const { conversation } = useWorkspace();
  const session = useModel(conversation, (state) => state.session);
  const busy = useModel(conversation, isBusy);
  const [picks] = useDraft<Picks>(places.picks(session?.id ?? ""));
  const open = session !== undefined && isOpenRound(session, messageId);
  if (open && !busy) return <QuestionsForm session={session} />;

  // Another tab or program can end a round that has answers picked here.
  const unsent = (question: string) => (open ? undefined : picks?.[question]);
  return (
    <Section title="Questions" size={questions.length} open={questions.some((it) => unsent(it.question))}>
      <TextList
        items={questions.map(({ question }) =>
          unsent(question) ? `${question} Your answer was not sent: ${unsent(question)}` : question,
        )}
      />
    </Section>
  );
}
