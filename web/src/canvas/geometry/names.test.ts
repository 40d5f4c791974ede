import { expect, test } from "vitest";
import { type Area, placeNames } from "./names";
import { overlap, type Rect } from "./rect";

const area = (id: string, x: number, y: number, width: number, height: number, collapsed = false): Area => ({
  ...{ id, label: id, textWidth: id.length * 7, collapsed },
  ...{ x, y, width, height },
});
const component = (x: number, y: number): Rect => ({ x, y, width: 160, height: 64 });

const NESTED = [
  area("Clinical", 0, 0, 1180, 800),
  area("Records", 24, 40, 816, 400),
  area("Imaging and radiology", 900, 40, 256, 736),
  area("AI triage", 924, 190, 208, 250),
  area("Billing", 1260, 300, 190, 96, true),
];
const COMPONENTS = [48, 350, 656, 948].flatMap((x) => [80, 230, 350].map((y) => component(x, y)));

test("at middle distance, every name is whole, and in its own frame's title", () => {
  const names = placeNames(NESTED.slice(0, 4), COMPONENTS, 2.1);
  expect(names).toHaveLength(4);
  for (const name of names) {
    const frame = NESTED.find(({ id }) => id === name.id) ?? name;
    expect(name.width / name.scale).toBeGreaterThan(name.textWidth);
    expect(name.y).toBeGreaterThanOrEqual(frame.y);
    expect(name.y + name.height).toBeLessThanOrEqual(frame.y + 40);
  }
});

test.each([1.7, 2.1, 2.6, 3.3, 4.2, 5.5])(
  "at scale %d, a name covers nothing and stays in the picture",
  (scale) => {
    const names = placeNames(NESTED, COMPONENTS, scale);
    expect(names.map(({ id }) => id)).toEqual(expect.arrayContaining(["Clinical", "Records", "Billing"]));
    for (const name of names) {
      const others = [...COMPONENTS, ...names.filter((other) => other !== name)];
      expect(others.filter((other) => overlap(name, other, 0))).toEqual([]);
      expect(name.x).toBeGreaterThanOrEqual(-8 * scale);
      expect(name.x + name.width).toBeLessThanOrEqual(1450 + 8 * scale);
    }
  },
);

test("however far out, tightly packed groups have names, and none lies on another group", () => {
  const grid = Array.from({ length: 60 }, (_, n) =>
    area(`Domain ${n}`, (n % 10) * 700, Math.floor(n / 10) * 460, 640, 400),
  );
  const members = grid.map(({ x, y }) => component(x + 24, y + 40));
  for (const scale of [2, 6, 12, 16]) {
    const names = placeNames(grid, members, scale);
    expect(names).toHaveLength(60);
    expect(names.filter((name) => grid.some((it) => it.id !== name.id && overlap(name, it, 0)))).toEqual([]);
  }
});
