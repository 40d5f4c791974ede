import { Info } from "lucide-react";
import { useState } from "react";
import { DesignerKind } from "../api/types";
import { Dialog } from "../ui/Dialog";
import { useInfo } from "./context";

const SETUPS = [
  ["Gemini", "GEMINI_API_KEY=… charrette up"],
  ["OpenAI", "OPENAI_API_KEY=… charrette up"],
  ["Anthropic", "ANTHROPIC_API_KEY=… charrette up"],
  ["A local model", "charrette up --model ollama:MODEL"],
];

/** Says so when plans come from the built-in designer, and how to connect a model. */
export function DesignerNotice() {
  const [explaining, setExplaining] = useState(false);
  if (useInfo().designer?.kind !== DesignerKind.BUILT_IN) return null;
  return (
    <div className="designer-notice">
      <Info />
      <p>
        You are using the built-in designer, which is not a language model.{" "}
        <button className="link" onClick={() => setExplaining(true)}>
          Connect a model
        </button>
      </p>
      {explaining && (
        <Dialog title="Connect a model" onClose={() => setExplaining(false)}>
          <p>
            The built-in designer composes plans from a catalogue of common systems, and follows plain
            instructions such as “add a cache in front of Orders DB”. For anything else, start Charrette again
            with a provider’s key. Your rooms stay as they are.
          </p>
          <dl className="setups">
            {SETUPS.map(([provider, command]) => (
              <div key={provider}>
                <dt>{provider}</dt>
                <dd>
                  <code>{command}</code>
                </dd>
              </div>
            ))}
          </dl>
        </Dialog>
      )}
    </div>
  );
}
