import type { Message } from "../api/types";
import { Markdown } from "../ui/Markdown";

/** What the agent said: its Markdown if it has any, and else its plain text. */
export function AgentText({ text, markdown }: Pick<Message, "text" | "markdown">) {
  if (markdown) return <Markdown text={markdown} />;
  return text && <p className="prose">{text}</p>;
}
