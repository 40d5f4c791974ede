import { expect, test } from "vitest";
import { titleFrom } from "./format";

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
