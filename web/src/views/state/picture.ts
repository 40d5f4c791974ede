import type { ViewRoomResponse } from "../../api/types";
import type { Spotlight } from "../../document/state/spotlight";
import { type Diagram, EMPTY_DIAGRAM } from "../../room/state/diagram";

/** A view as the server has laid it out. */
export interface Picture {
  /** Of the spec that it shows. */
  key: string;
  diagram: Diagram;
  /** What each collapsed group and bundled link stands for. */
  bundles: ReadonlyMap<string, string[]>;
  /** The other way round: the bundle that each node or edge is in. */
  bundleOf: ReadonlyMap<string, string>;
  neighbours: ReadonlySet<string>;
}

export function toPicture(key: string, { room, bundles, neighbours }: ViewRoomResponse): Picture {
  const { nodes, edges, groups } = room ?? EMPTY_DIAGRAM;
  // A bundled link may have the id of one of its members, which an edit of the bundle must not reach.
  const links = new Set(edges.map(({ id }) => id));
  const renamed = new Map(bundles.map(({ id }) => [id, links.has(id) ? `bundle ${id}` : id]));
  const idOf = (id: string) => renamed.get(id) ?? id;
  return {
    key,
    diagram: { nodes, groups, edges: edges.map((edge) => ({ ...edge, id: idOf(edge.id) })) },
    bundles: new Map(bundles.map(({ id, members }) => [idOf(id), members])),
    bundleOf: new Map(bundles.flatMap(({ id, members }) => members.map((member) => [member, idOf(id)]))),
    neighbours: new Set(neighbours),
  };
}

export function idsOf({ nodes, edges, groups }: Diagram): Set<string> {
  return new Set([...nodes, ...edges, ...groups].map(({ id }) => id));
}

/** Whether each of these is drawn as itself, or as part of a bundle. */
export function showsAll({ diagram, bundleOf }: Picture, ids: ReadonlySet<string>): boolean {
  const shown = idsOf(diagram);
  return [...ids].every((id) => shown.has(bundleOf.get(id) ?? id));
}

/** A highlight of the room, moved onto what stands for its parts in a view. Unset if none of them is there. */
export function project(light: Spotlight | undefined, picture: Picture | undefined): Spotlight | undefined {
  if (!light || !picture) return light;
  const shown = idsOf(picture.diagram);
  const standIn = (id: string) => picture.bundleOf.get(id) ?? id;
  const ids = new Set([...light.ids].map(standIn).filter((id) => shown.has(id)));
  const steps = new Map<string, { number: number; reply: boolean }[]>();
  for (const [edge, own] of light.steps) {
    const all = [...(steps.get(standIn(edge)) ?? []), ...own];
    steps.set(
      standIn(edge),
      all.sort((a, b) => a.number - b.number),
    );
  }
  return ids.size > 0 ? { ids, steps } : undefined;
}
