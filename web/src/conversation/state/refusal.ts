import { ApiError, hasCode, isUnanswered } from "../../api/http";
import type { TurnInput } from "../../api/sessions";
import { notices } from "../../lib/notices";

/** By the API's reason, whose own message speaks of turns and sessions. */
const CAUSES: Partial<Record<string, string>> = {
  TURN_RUNNING: "The agent is still working on something else in this conversation.",
  EDITS_NOT_ALLOWED: "It changes what is already there. Turn on Allow edits, or discard it.",
  SESSION_NOT_FOUND: "The conversation has been deleted.",
};

/** Tells the user that a turn did not start, or may not have. */
export function reportRefusal(input: TurnInput["case"], error: unknown): void {
  const plain = error instanceof ApiError && CAUSES[error.reason];
  const cause = plain ? new Error(plain) : error;
  if (isUnanswered(error))
    notices.tell("The server has not confirmed that. If it arrived, the conversation will show it.");
  else if (input === "discard") notices.fail("The plan was not discarded.", cause);
  else if (input !== "generate") notices.fail("That was not sent.", cause);
  else if (!hasCode(error, "ABORTED")) notices.fail("The plan was not drawn.", cause);
  else
    notices.tell(
      "Nothing was drawn, because the room or the plan has changed. Check the new preview, then draw again.",
    );
}
