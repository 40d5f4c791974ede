import { create, type MessageInitShape } from "@bufbuild/protobuf";
import { expect, test } from "vitest";
import {
  Author,
  InputKind,
  type Message,
  MessageSchema,
  PreviewSchema,
  type Session,
  SessionSchema,
} from "../../api/types";
import { append, fateOf, reconcile, retryInput, runningInput } from "./thread";

/** Odd cursors are the user's and even ones the agent's. */
function message(cursor: number, fields: MessageInitShape<typeof MessageSchema> = {}) {
  const author = cursor % 2 === 1 ? Author.USER : Author.AGENT;
  return create(MessageSchema, {
    cursor: BigInt(cursor),
    author,
    turnId: `t${Math.ceil(cursor / 2)}`,
    ...fields,
  });
}
const session = (...messages: Message[]) =>
  create(SessionSchema, { messages, cursor: messages.at(-1)?.cursor });
const cursors = ({ messages }: { messages: Message[] }) => messages.map(({ cursor }) => Number(cursor));

test("only the next message is taken, so repeats and gaps cannot corrupt the thread", () => {
  const held = session(message(1));
  expect(append(held, message(1))).toBe(held);
  expect(append(held, message(3))).toBe(held);
  expect(cursors(append(held, message(2)))).toEqual([1, 2]);
});

test("a turn runs from the user's message to the agent's", () => {
  expect(runningInput(session(message(1)))?.turnId).toBe("t1");
  expect(runningInput(session(message(1), message(2)))).toBeUndefined();
});

test("a plan closes the questions, outlasts an error, and is spent by its result", () => {
  const asked = append(
    session(),
    message(1, { detail: { case: "questions", value: { questions: [{ id: "q" }] } } }),
  );
  const planned = append(asked, message(2, { detail: { case: "plan", value: { id: "p" } } }));
  const failed = append(planned, message(3, { detail: { case: "errorCode", value: "BUSY" } }));
  expect(asked.openQuestions).toHaveLength(1);
  expect(failed).toMatchObject({ openQuestions: [], undrawnPlan: { id: "p" } });
  expect(append(failed, message(4, { detail: { case: "result", value: {} } })).undrawnPlan).toBeUndefined();
});

test("a read that the stream has overtaken loses no message", () => {
  expect(cursors(reconcile(session(message(1), message(2)), session(message(1))))).toEqual([1, 2]);
});

test("a fresh read keeps earlier messages only if they join up", () => {
  const held = session(message(1), message(2));
  expect(cursors(reconcile(held, session(message(2), message(3))))).toEqual([1, 2, 3]);
  expect(cursors(reconcile(held, session(message(5))))).toEqual([5]);
});

test("a retry sends the same kind of input as the failed turn", () => {
  const held = session(
    message(1, { input: InputKind.MESSAGE, text: "a shop" }),
    message(2),
    message(3, { input: InputKind.SKIP }),
  );
  expect(retryInput(held, "t1")).toEqual({ case: "message", value: { text: "a shop" } });
  expect(retryInput(held, "t2")?.case).toBe("skip");
});

test("a failed draw is retried only as it is previewed now, and a proposal never", () => {
  const held = session(
    message(1, { input: InputKind.GENERATE }),
    message(2),
    message(3, { input: InputKind.PROPOSAL }),
  );
  const preview = create(PreviewSchema, { planId: "p", roomVersion: 7n });
  expect(retryInput(held, "t1", preview)?.value).toEqual({ planId: "p", expectedVersion: 7n });
  expect(retryInput(held, "t1")).toBeUndefined();
  expect(retryInput(held, "t2", preview)).toBeUndefined();
});

test("a plan is replaced, discarded or drawn, and a discard that fails leaves it waiting", () => {
  const plan = (id: string) => ({ detail: { case: "plan", value: { id } } }) as const;
  const discard = { input: InputKind.DISCARD };
  const upTo = (length: number) =>
    [
      {},
      plan("a"),
      {},
      plan("b"),
      discard,
      { detail: { case: "errorCode", value: "BUSY" } } as const,
      discard,
      {},
      {},
      plan("c"),
      {},
      { detail: { case: "result", value: {} } } as const,
    ]
      .slice(0, length)
      .reduce<Session>((held, fields, index) => append(held, message(index + 1, fields)), session());
  expect(fateOf(upTo(6), "b")).toBe("Awaiting approval");
  expect(fateOf(upTo(8), "b")).toBe("Discarded");
  expect(["a", "b", "c"].map((id) => fateOf(upTo(12), id))).toEqual(["Replaced", "Discarded", "Drawn"]);
});
