import { expect, test } from "vitest";
import { amount, byteSize } from "./format";

test("rates and sizes read well at any scale", () => {
  expect([0.05, 12_500, 2_500_000].map(amount)).toEqual(["0.05", "12,500", "2.5M"]);
  expect([0.5, 999, 1500, 4e9].map(byteSize)).toEqual(["0.5 B", "999 B", "1.5 kB", "4 GB"]);
});
