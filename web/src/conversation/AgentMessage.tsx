import { memo } from "react";
import type { Message } from "../api/types";
import { AgentText } from "./AgentText";
import { ErrorCard } from "./cards/ErrorCard";
import { PlanCard } from "./cards/PlanCard";
import { QuestionsCard } from "./cards/QuestionsCard";
import { ResultCard } from "./cards/ResultCard";
import { TurnCost } from "./TurnCost";

interface Props {
  message: Message;
  latest: boolean;
}

export const AgentMessage = memo(function AgentMessage(props: Props) {
  return (
    <div className="reply">
      <Body {...props} />
      <TurnCost turnId={props.message.turnId} />
    </div>
  );
});

function Body({ message: { id, detail, text, markdown, turnId }, latest }: Props) {
  switch (detail.case) {
    case "questions":
      return (
        <>
          <AgentText text={text} markdown={markdown} />
          <QuestionsCard messageId={id} questions={detail.value.questions} />
        </>
      );
    case "plan":
      return <PlanCard text={text} plan={detail.value} />;
    case "result":
      return <ResultCard text={text} result={detail.value} />;
    case "errorCode":
      return <ErrorCard text={text} code={detail.value} turnId={turnId} latest={latest} />;
    default:
      return <AgentText text={text} markdown={markdown} />;
  }
}
