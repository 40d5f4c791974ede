import { Author } from "../api/types";
import { useModel } from "../lib/model";
import { useWorkspace } from "../room/context";
import { Failure } from "../ui/Failure";
import { AgentMessage } from "./AgentMessage";
import { OutgoingMessage } from "./OutgoingMessage";
import { runningInput } from "./state/thread";
import { TurnProgress } from "./TurnProgress";
import { useFollowLatest } from "./useFollowLatest";
import { UserMessage } from "./UserMessage";
import { Welcome } from "./Welcome";

export function Thread() {
  const { conversation } = useWorkspace();
  const { session, loading, failure, sending, outgoing, progress } = useModel(conversation, (state) => state);
  const messages = session?.messages ?? [];
  const working = sending || runningInput(session) !== undefined;
  const scroller = useFollowLatest(outgoing?.requestId ?? messages.at(-1)?.id);

  return (
    <div ref={scroller} className="thread" role="log" aria-label="Messages" tabIndex={0}>
      <div className="thread-items">
        {loading && <p className="empty appear-late">Loading the conversation…</p>}
        {failure !== undefined && <Failure error={failure} onRetry={() => void conversation.load()} />}
        {!loading && !failure && !working && !outgoing && messages.length === 0 && <Welcome />}
        {(messages[0]?.cursor ?? 0n) > 1n && (
          <button className="button small more" onClick={() => void conversation.loadEarlier()}>
            Show earlier messages
          </button>
        )}
        {messages.map((message) =>
          message.author === Author.USER ? (
            <UserMessage key={message.id} message={message} />
          ) : (
            <AgentMessage key={message.id} message={message} latest={message === messages.at(-1)} />
          ),
        )}
        {working && <TurnProgress {...progress} />}
        {outgoing && <OutgoingMessage outgoing={outgoing} />}
      </div>
    </div>
  );
}
