import { create, type MessageInitShape } from "@bufbuild/protobuf";
import { expect, test, vi } from "vitest";
import { ChangeSchema, ListChangesResponseSchema } from "../../api/types";
import { ok, refusal, serve } from "../../testing";
import { HistoryModel } from "./HistoryModel";
import { describeStanding, standings } from "./standing";

type Fields = Pick<MessageInitShape<typeof ChangeSchema>, "undoes" | "partial" | "restoredVersion">;

const change = (version: number, fields: Fields = {}) =>
  create(ChangeSchema, { id: `c${version}`, version: BigInt(version), ...fields });
const page = (...versions: number[]) =>
  ok(ListChangesResponseSchema, { changes: versions.map((version) => change(version)) });

test("changes that the stream skipped are fetched, back to the oldest that is wanted", async () => {
  const history = new HistoryModel("r");
  const asked = serve(page(3), page(4), page(5, 6, 7));
  history.reach(4n);
  expect(asked).toEqual([]);
  await history.cover(2n);
  history.record([change(7)]);
  history.reach(7n);
  expect(history.state.completeAfter).toBe(6n);
  await vi.waitFor(() => expect(history.state).toMatchObject({ completeAfter: 2n, loading: false }));
  expect(asked.map(({ url }) => /afterVersion=(\d+)/.exec(url)?.[1])).toEqual(["2", "3", "4"]);
});

test("a history that did not load is not taken for whole", async () => {
  const history = new HistoryModel("r");
  serve(refusal(500, "INTERNAL"), page(), page(1, 2));
  history.reach(2n);
  await history.cover(0n);
  await history.fill();
  expect(history.state.completeAfter).toBe(2n);
  expect(history.state.failure).toBeDefined();
  await history.fill();
  expect(history.state).toMatchObject({ completeAfter: 0n, failure: undefined });
});

test.each<[string, Fields[], string]>([
  ["an undo", [{ undoes: "c1" }], "undone"],
  ["an undo that changed nothing", [{ partial: true }], ""],
  ["an undo that left something", [{ undoes: "c1", partial: true }], "partly undone"],
  ["a redo of that", [{ undoes: "c1", partial: true }, { undoes: "c2" }], ""],
  ["a redo that left something", [{ undoes: "c1" }, { undoes: "c2", partial: true }], "partly redone"],
  ["restoring an earlier version", [{ restoredVersion: 0n }], "undone by restoring version 0"],
  ["an undo of that", [{ restoredVersion: 0n }, { undoes: "c2" }], ""],
  ["restoring the version before its undo", [{ undoes: "c1" }, { restoredVersion: 1n }], ""],
  ["restoring the version of its undo", [{ undoes: "c1" }, {}, { restoredVersion: 2n }], "undone"],
])("a change's standing after %s", (_, later, expected) => {
  const log = [{}, ...later].map((fields, index) => change(index + 1, fields)).toReversed();
  const standing = standings(log).get("c1");
  expect(standing && describeStanding(standing)).toBe(expected);
});
