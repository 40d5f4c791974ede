import { expect, test } from "vitest";
import { MAX_LABEL_LENGTH } from "../../room/state/diagram";
import { MAX_NOTES_LENGTH, notesOf } from "./notes";

const labels = (text: string) => notesOf(text).nodes.map(({ label }) => label);

test("a note keeps its lines, and loses what the server would refuse", () => {
  expect(labels("\ufeff One\r\nTwo\0\tthree\ud800\n")).toEqual(["One\nTwo three\ufffd"]);
});

test("a long text becomes several notes, and loses nothing", () => {
  for (const [text, joint] of [
    ["word ".repeat(300).trim(), " "],
    ["😀".repeat(1200), ""],
  ] as const) {
    expect(labels(text)).toHaveLength(3);
    expect(labels(text).join(joint)).toBe(text);
    for (const label of labels(text)) expect(Array.from(label).length).toBeLessThanOrEqual(MAX_LABEL_LENGTH);
  }
  expect(() => notesOf("x".repeat(MAX_NOTES_LENGTH + 1))).toThrow("32,000");
});
