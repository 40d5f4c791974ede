import { X } from "lucide-react";
import { useEffect, useRef } from "react";
import { useModel } from "../lib/model";
import { notices } from "../lib/notices";
import { IconButton } from "./IconButton";
import { TextList } from "./TextList";

export function NoticeStack() {
  const shown = useModel(notices, (state) => state.shown);
  const stack = useRef<HTMLElement>(null);
  useEffect(() => {
    stack.current?.scrollTo(0, stack.current.scrollHeight);
  }, [shown]);
  return (
    <section ref={stack} className="notices" aria-label="Notices" aria-live="polite">
      {shown.map(({ id, tone, text, details, action }) => (
        <div key={id} className={`notice ${tone}`} role={tone === "error" ? "alert" : undefined}>
          <div>
            <p>{text}</p>
            <TextList items={details} />
          </div>
          {action && (
            <button
              className="notice-action"
              onClick={() => {
                notices.dismiss(id);
                action.run();
              }}
            >
              {action.label}
            </button>
          )}
          <IconButton icon={X} label="Dismiss" onClick={() => notices.dismiss(id)} />
        </div>
      ))}
    </section>
  );
}
