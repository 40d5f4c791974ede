import { expect, test } from "vitest";
import { Role } from "../../api/types";
import { node } from "../../testing";
import { sampleRoles } from "./roles";

test("a box shows each member's role, or a sample in proportion", () => {
  const nodes = Array.from({ length: 40 }, (_, n) => node(`n${n}`, n % 4 ? {} : { role: Role.DATA }));
  const all = nodes.map(({ id }) => id);
  expect(sampleRoles(nodes, ["n0", "n1"], 4)).toEqual([Role.COMPUTE, Role.DATA]);
  expect(sampleRoles(nodes, all, 4)).toEqual([Role.COMPUTE, Role.COMPUTE, Role.COMPUTE, Role.DATA]);
});
