import { expect, test, vi } from "vitest";
import { node } from "../../testing";
import { fitText } from "./text";

vi.hoisted(() => {
  // Every letter is 0.55 em wide.
  const ruler = {
    font: "",
    measureText: (text: string) => ({
      width: text.length * 0.55 * Number(/([\d.]+)px/.exec(ruler.font)?.[1]),
    }),
  };
  vi.stubGlobal("document", { createElement: () => ({ getContext: () => ruler }) });
});

test("an icon moves to the kicker's line, and then goes, before any text is made smaller", () => {
  const fitted = (kicker: string, width: number) =>
    fitText(node("Subscriptions", { technology: "Redis", kicker, width }));
  expect(fitted("Redis", 160)).toMatchObject({ scale: 1, icon: { name: "redis", beside: true } });
  expect(fitted("Redis", 136)).toMatchObject({ scale: 1, icon: { name: "redis", beside: false } });
  const crowded = fitted("Primary database", 136);
  expect([crowded.scale, crowded.kicker, crowded.icon]).toEqual([1, "PRIMARY DATABASE", undefined]);
});
