import type { Edge, Group, GroupUpdate, Node, NodeUpdate, Op } from "../../api/types";
import { type Diagram, lineage } from "./diagram";
import { refitFrames } from "./frames";

/**
 * What the diagram will look like once the server has accepted `ops`, short of layout: an edge
 * whose end has moved loses its route. Predicting ops that have already landed changes nothing,
 * which matters because the stream may deliver a change before its own request returns.
 */
export function predict(diagram: Diagram, ops: Op[]): Diagram {
  if (ops.length === 0) return diagram;
  const draft = new Draft(diagram);
  for (const op of ops) draft.apply(op);
  return draft.finish();
}

class Draft {
  private readonly nodes: Map<string, Node>;
  private readonly edges: Map<string, Edge>;
  private readonly groups: Map<string, Group>;
  private readonly moved = new Set<string>();

  constructor(private readonly diagram: Diagram) {
    this.nodes = byId(diagram.nodes);
    this.edges = byId(diagram.edges);
    this.groups = byId(diagram.groups);
  }

  apply({ op }: Op): void {
    switch (op.case) {
      case "addNode":
        add(this.nodes, op.value);
        break;
      case "addEdge":
        add(this.edges, op.value);
        break;
      case "addGroup":
        add(this.groups, op.value);
        break;
      case "updateNode":
        this.updateNode(op.value);
        break;
      case "updateEdge":
        this.update(this.edges, op.value, ["source", "target"]);
        break;
      case "updateGroup":
        this.carryMembers(op.value);
        this.update(this.groups, op.value, ["x", "y", "width", "height"]);
        break;
      case "removeNode":
        this.nodes.delete(op.value.id);
        break;
      case "removeEdge":
        this.edges.delete(op.value.id);
        break;
      case "removeGroup":
        this.ungroup(op.value.id);
        break;
      default: // Tidying, merging and the document are shown when the server has worked them out.
    }
  }

  finish(): Diagram {
    const nodes = [...this.nodes.values()];
    const groups = refitFrames(this.diagram, { nodes, edges: [], groups: [...this.groups.values()] });
    for (const group of groups) if (group !== this.groups.get(group.id)) this.moved.add(group.id);
    const exists = (id: string) => this.nodes.has(id) || this.groups.has(id);
    const stale = (edge: Edge) => [edge.id, edge.source, edge.target].some((id) => this.moved.has(id));
    return {
      nodes,
      groups,
      edges: [...this.edges.values()]
        .filter((edge) => exists(edge.source) && exists(edge.target))
        .map((edge) => (stale(edge) ? { ...edge, points: [], labelBox: undefined } : edge)),
    };
  }

  /** What follows from a kind or a technology (role, shape, kicker) is for the server to say. */
  private updateNode({ clearReplicas, ...fields }: NodeUpdate): void {
    this.update(this.nodes, fields, ["x", "y", "width", "height"]);
    const node = this.nodes.get(fields.id);
    if (node && clearReplicas) this.nodes.set(node.id, { ...node, replicas: undefined });
  }

  /** Sets the fields that are present. A change to one of `geometry` counts as a move. */
  private update<Item extends object>(
    items: Map<string, Item>,
    update: { id: string },
    geometry: (keyof Item)[],
  ): void {
    const before = items.get(update.id);
    if (!before) return;
    const present = Object.entries<unknown>(update).filter(
      ([name, value]) => value !== undefined && name !== "$typeName",
    );
    const after = { ...before, ...Object.fromEntries(present) };
    items.set(update.id, after);
    if (geometry.some((field) => before[field] !== after[field])) this.moved.add(update.id);
  }

  /** Its members go to the group around it. */
  private ungroup(id: string): void {
    const parent = this.groups.get(id)?.parent ?? "";
    this.groups.delete(id);
    for (const node of this.nodes.values())
      if (node.group === id) this.nodes.set(node.id, { ...node, group: parent });
    for (const group of this.groups.values())
      if (group.parent === id) this.groups.set(group.id, { ...group, parent });
  }

  private carryMembers({ id, x, y }: GroupUpdate): void {
    const group = this.groups.get(id);
    if (!group || x === undefined || y === undefined) return;
    const [dx, dy] = [x - (group.x ?? x), y - (group.y ?? y)];
    const shifted = (item: Node | Group) => ({ id: item.id, x: (item.x ?? 0) + dx, y: (item.y ?? 0) + dy });
    const groups = [...this.groups.values()];
    const inner = groups.filter(({ parent }) => lineage(groups, parent).includes(id));
    const carried = new Set([id, ...inner.map((member) => member.id)]);
    for (const member of inner) this.update(this.groups, shifted(member), ["x", "y"]);
    for (const node of this.nodes.values()) {
      if (carried.has(node.group)) this.update(this.nodes, shifted(node), ["x", "y"]);
    }
  }
}

function byId<Item extends { id: string }>(items: Item[]): Map<string, Item> {
  return new Map(items.map((item) => [item.id, item]));
}

function add<Item extends { id: string }>(items: Map<string, Item>, item: Item): void {
  if (!items.has(item.id)) items.set(item.id, item);
}
