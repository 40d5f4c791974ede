import { expect, test } from "vitest";
import { invitees } from "./invitees";

test.each([
  [" bob,  Carol  Diaz ;bob,", ["bob", "Carol Diaz"]],
  ['"Lee, Sam" <sam@shop.test>, Ann Roy <ann@shop.test>; bob', ["sam@shop.test", "ann@shop.test", "bob"]],
  ["ann@shop.test bob@shop.test", ["ann@shop.test", "bob@shop.test"]],
  [" ", []],
])("the people in %j", (text, expected) => {
  expect(invitees(text)).toEqual(expected);
});
