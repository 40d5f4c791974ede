import type { Group } from "../../api/types";
import { bounds, type Rect, rectOf } from "../../canvas/geometry/rect";
import { frameAround, type Item, parentOf } from "../../canvas/state/membership";
import { same } from "../../lib/same";
import type { Diagram } from "./diagram";

/** The groups of `after`, with each frame whose members have changed fitted around them, as the server will. */
export function refitFrames(before: Diagram, after: Diagram): Group[] {
  if (after.groups.length === 0) return after.groups;
  const [earlier, later] = [membersByGroup(before), membersByGroup(after)];
  const stored = new Map(before.groups.map((group) => [group.id, group]));
  const groups = new Map(after.groups.map((group) => [group.id, group]));
  const fitted = new Set<string>();

  const fit = (item: Item): Item => {
    const group = groups.get(item.id);
    if (!group || fitted.has(group.id)) return group ?? item;
    fitted.add(group.id);
    const [was, is] = [frameOf(earlier.get(group.id)), frameOf(later.get(group.id)?.map(fit))];
    if (!is || same(was, is)) return group;
    // A frame that was wider than its members needs that width for its title.
    const width = stored.get(group.id)?.width ?? 0;
    const refitted = { ...group, ...is, width: Math.max(is.width, was && width > was.width ? width : 0) };
    groups.set(group.id, refitted);
    return refitted;
  };
  after.groups.forEach(fit);
  return [...groups.values()];
}

function membersByGroup({ nodes, groups }: Diagram): Map<string, Item[]> {
  const members = new Map<string, Item[]>(groups.map(({ id }) => [id, []]));
  for (const item of [...nodes, ...groups]) if (item.x !== undefined) members.get(parentOf(item))?.push(item);
  return members;
}

function frameOf(members: Item[] = []): Rect | undefined {
  const content = bounds(members.map(rectOf));
  return content && frameAround(content);
}
