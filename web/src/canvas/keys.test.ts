import { expect, test } from "vitest";
import { chord } from "./keys";

const pressed = (event: Partial<KeyboardEvent>) => chord(event as KeyboardEvent);

test("a chord names the letter, also where Option makes another sign of it", () => {
  expect(pressed({ metaKey: true, shiftKey: true, key: "z", code: "KeyZ" })).toBe("Mod+Shift+Z");
  expect(pressed({ altKey: true, key: "å", code: "KeyA" })).toBe("Alt+A");
  // A French keyboard has its A where others have Q.
  expect(pressed({ altKey: true, key: "a", code: "KeyQ" })).toBe("Alt+A");
});
