import { expect, test } from "vitest";
import { amount, byteSize, titleFrom } from "./format";

test.each([
  ["Design a chat app. It needs presence.", "A chat app"],
  ["ride hailing: drivers, riders", "Ride hailing"],
  ["A Node.js shop", "A Node.js shop"],
  [
    "An online shop with product search, card payments and order emails",
    "An online shop with product search, card payments and…",
  ],
])("the title of %j is its opening words", (prompt, title) => {
  expect(titleFrom(prompt)).toBe(title);
});

test("rates and sizes read well at any scale", () => {
  expect([0.05, 12_500, 2_500_000].map(amount)).toEqual(["0.05", "12,500", "2.5M"]);
  expect([0.5, 999, 1500, 4e9].map(byteSize)).toEqual(["0.5 B", "999 B", "1.5 kB", "4 GB"]);
});
