import { expect, test } from "vitest";
import { type Area, placeNames } from "./names";
import { overlap } from "./rect";

const area = (id: string, x: number, y: number, width: number, height: number): Area => ({
  id,
  label: id,
  collapsed: false,
  x,
  y,
  width,
  height,
});

test("a name grows upwards from its title, clear of the group's members", () => {
  const [name] = placeNames([area("Orders", 0, 0, 1000, 600)], 5);
  expect(name).toMatchObject({ y: -70, height: 110 });
});

test("an inner group's name moves aside for the outer one's", () => {
  const [outer, inner] = placeNames([area("Subnet", 24, 40, 900, 500), area("Region", 0, 0, 2000, 900)], 5);
  expect([outer?.id, inner?.id]).toEqual(["Region", "Subnet"]);
  expect(inner?.x).toBeGreaterThan(500);
});

test("however far out, no name covers another", () => {
  const grid = Array.from({ length: 60 }, (_, n) =>
    area(`Domain ${n}`, (n % 10) * 700, Math.floor(n / 10) * 500, 600, 400),
  );
  for (const scale of [2, 6, 12, 25]) {
    const names = placeNames(grid, scale);
    expect(names.length).toBeGreaterThan(scale <= 6 ? 59 : 5);
    expect(names.filter((one) => names.some((other) => other !== one && overlap(one, other, 0)))).toEqual([]);
  }
});
