import { useModel } from "../lib/model";
import { useWorkspace } from "../room/context";
import { EXAMPLES } from "./examples";

const FOLLOW_UPS = [
  "Explain this design",
  "Add monitoring and alerting",
  "Add a cache in front of the database",
];

/** The start of a conversation, with a few things to try. */
export function Welcome() {
  const { room, conversation } = useWorkspace();
  const blank = useModel(room, (state) => state.diagram.nodes.length === 0);
  const prompts = blank ? EXAMPLES.slice(0, 3).map(({ prompt }) => prompt) : FOLLOW_UPS;
  return (
    <div className="welcome">
      <h3>{blank ? "Describe your system" : "What should change?"}</h3>
      <p className="muted">
        You will see the plan on the canvas first. Nothing is drawn until you approve it.
      </p>
      {prompts.map((text) => (
        <button
          key={text}
          className="suggestion"
          onClick={() => void conversation.send({ case: "message", value: { text } })}
        >
          {text}
        </button>
      ))}
    </div>
  );
}
