import { expect, test } from "vitest";
import { readableBeside } from "./paneSpace";

const LAPTOP = { width: 1280, height: 800 };
const picture = (width: number, height: number) => ({ x: 0, y: 0, width, height });

test("a design of ten components has room for one pane on a laptop, and two on a monitor", () => {
  const design = picture(1675, 380);
  expect(readableBeside(1, design, LAPTOP)).toBe(true);
  expect(readableBeside(2, design, LAPTOP)).toBe(false);
  expect(readableBeside(2, design, { width: 1920, height: 1080 })).toBe(true);
});

test("panes take nothing from an empty canvas, or from a tall picture", () => {
  expect(readableBeside(2, undefined, LAPTOP)).toBe(true);
  expect(readableBeside(2, picture(1500, 3000), LAPTOP)).toBe(true);
});
