import { ArrowRight } from "lucide-react";
import { useRef, useState } from "react";
import { EXAMPLES } from "../conversation/examples";
import { PromptInput } from "../ui/PromptInput";

export function PromptBox({ busy, onSubmit }: { busy: boolean; onSubmit: (text: string) => void }) {
  const [text, setText] = useState("");
  const form = useRef<HTMLFormElement>(null);
  const tryExample = (prompt: string) => {
    setText(prompt);
    form.current?.querySelector("textarea")?.focus();
  };
  return (
    <>
      <form
        ref={form}
        className="prompt-frame large"
        onSubmit={(event) => {
          event.preventDefault();
          if (text.trim()) onSubmit(text.trim());
        }}
      >
        <PromptInput
          aria-label="Describe your system"
          placeholder="A ride-hailing backend with live driver locations, for one city at first…"
          autoFocus
          value={text}
          onChange={(event) => setText(event.target.value)}
        />
        <div className="row end">
          <button className="button primary" disabled={busy || !text.trim()}>
            {busy ? "Starting…" : "Start designing"} <ArrowRight />
          </button>
        </div>
      </form>
      <div className="chips examples" role="group" aria-label="Examples">
        {EXAMPLES.map(({ name, prompt }) => (
          <button key={name} className="chip" onClick={() => tryExample(prompt)}>
            {name}
          </button>
        ))}
      </div>
    </>
  );
}
