import { ArrowRight } from "lucide-react";
import { useRef } from "react";
import { EXAMPLES } from "../conversation/examples";
import { excess } from "../conversation/state/unsent";
import { TooLong } from "../conversation/TooLong";
import { useDraft } from "../lib/drafts";
import { newId } from "../lib/id";
import { PromptInput } from "../ui/PromptInput";
import { startFromPrompt } from "./startRoom";

interface Props {
  busy: boolean;
  autoFocus: boolean;
  onStart: (create: () => Promise<string>) => void;
}

/** The text is kept until its room exists, with the id of the request, so that it makes only one. */
export function PromptBox({ busy, autoFocus, onStart }: Props) {
  const [draft, keep] = useDraft<{ text: string; requestId: string }>("home/prompt");
  const text = draft?.text ?? "";
  const write = (next: string) => keep(next ? { text: next, requestId: newId() } : undefined);
  const ready = !busy && text.trim() !== "" && excess(text) === 0;
  const ownWords = text.trim() !== "" && !EXAMPLES.some(({ prompt }) => prompt === text);
  const form = useRef<HTMLFormElement>(null);
  const tryExample = (prompt: string) => {
    write(prompt);
    form.current?.querySelector("textarea")?.focus();
  };
  return (
    <>
      <form
        ref={form}
        className="prompt-frame large"
        onSubmit={(event) => {
          event.preventDefault();
          if (!draft || !ready) return;
          onStart(async () => {
            const roomId = await startFromPrompt(text.trim(), draft.requestId);
            keep(undefined);
            return roomId;
          });
        }}
      >
        <PromptInput
          aria-label="Describe your system"
          placeholder="A ride-hailing backend with live driver locations, for one city at first…"
          autoFocus={autoFocus}
          readOnly={busy}
          value={text}
          onChange={(event) => write(event.target.value)}
        />
        <TooLong text={text} />
        <div className="row end">
          <button className="button primary" disabled={!ready}>
            {busy ? "Starting…" : "Start designing"} <ArrowRight />
          </button>
        </div>
      </form>
      <div className="chips examples" role="group" aria-label="Examples">
        {EXAMPLES.map(({ name, prompt }) => (
          <button
            key={name}
            className="chip"
            title={ownWords ? "Empty the box to try an example" : undefined}
            disabled={ownWords}
            onClick={() => tryExample(prompt)}
          >
            {name}
          </button>
        ))}
      </div>
    </>
  );
}
