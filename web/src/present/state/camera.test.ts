import { expect, test } from "vitest";
import { camera } from "./camera";

const STAGE = { width: 1280, height: 600 };
const LONG = { x: 0, y: 0, width: 4000, height: 200 };

test("a picture that can be read whole keeps still from step to step", () => {
  const all = { x: 0, y: 0, width: 1100, height: 300 };
  expect(camera(STAGE, all, { x: 0, y: 0, width: 400, height: 64 })).toEqual(camera(STAGE, all));
});

test("in a long one, the step is shown at reading size in the middle", () => {
  expect(camera(STAGE, LONG, { x: 1800, y: 0, width: 400, height: 64 })).toEqual({
    x: 640 - 2000,
    y: 200,
    zoom: 1,
  });
});

test("at the picture's end, the camera stops at the margin", () => {
  expect(camera(STAGE, LONG, { x: 0, y: 0, width: 400, height: 64 }).x).toBe(30);
});

test("a step that is wider than the screen is still shown whole", () => {
  expect(camera(STAGE, LONG, { x: 0, y: 0, width: 2440, height: 64 }).zoom).toBe(0.5);
});
