import type { Group } from "../../api/types";
import { byName } from "../../lib/search";

/** Groups in alphabetical order, each followed by those inside it. */
export function groupTree(groups: Group[], parent = "", depth = 0): { group: Group; depth: number }[] {
  return groups
    .filter((group) => group.parent === parent)
    .sort((one, other) => byName({ name: one.label }, { name: other.label }))
    .flatMap((group) => [{ group, depth }, ...groupTree(groups, group.id, depth + 1)]);
}
