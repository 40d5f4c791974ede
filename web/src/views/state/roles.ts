import { type Node, Role } from "../../api/types";

/** The roles of these members, in order. If there are more than `most`, an even sample keeps their proportions. */
export function sampleRoles(nodes: Node[], members: string[], most: number): Role[] {
  const ids = new Set(members);
  const roles = nodes
    .filter(({ id }) => ids.has(id))
    .map(({ role }) => (role === Role.UNSPECIFIED ? Role.COMPUTE : role))
    .sort((one, other) => one - other);
  const length = Math.min(roles.length, most);
  return Array.from(
    { length },
    (_, place) => roles[Math.floor((place * roles.length) / length)] ?? Role.COMPUTE,
  );
}
