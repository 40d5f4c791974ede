import type { Direction, Side } from "../../api/types";
import { newId } from "../../lib/id";
import { Model } from "../../lib/model";
import { notices } from "../../lib/notices";
import { type Diagram, mayEdit, pick } from "../../room/state/diagram";
import { op } from "../../room/state/ops";
import type { RoomModel } from "../../room/state/RoomModel";
import { isWhole } from "../../views/state/spec";
import type { ViewModel } from "../../views/state/ViewModel";
import type { XY } from "../geometry/rect";
import * as edits from "./edits";

interface CanvasState {
  /** Ids of nodes, edges and groups. Some may have been deleted since. */
  selection: ReadonlySet<string>;
  /** Where things are being moved to, until they are dropped. */
  moving: ReadonlyMap<string, XY>;
  /** The id of what is being renamed in place. */
  renaming?: string;
  /** Rises when the view should be fitted to the diagram again. */
  fitRequests: number;
  /** What to bring into view, as soon as it is drawn. */
  sought?: string;
}

/** Presses of an arrow key this close together make one change. */
const NUDGE_PAUSE_MS = 300;

const LAID_OUT =
  "A view is laid out for you, so nothing is moved or placed in it. Go back to the whole room for that.";

/** What the user is doing on the canvas, and the edits that come of it. */
export class CanvasModel extends Model<CanvasState> {
  private nudging?: ReturnType<typeof setTimeout>;

  constructor(
    private readonly room: RoomModel,
    private readonly views: ViewModel,
    private readonly onSelect: (ids: ReadonlySet<string>) => void,
  ) {
    super({ selection: new Set(), moving: new Map(), fitRequests: 0 });
  }

  private get diagram(): Diagram {
    return this.room.state.diagram;
  }

  select(ids: Iterable<string>): void {
    this.set({ selection: new Set(ids) });
    this.onSelect(this.state.selection);
  }

  selectAll(): void {
    const { nodes, groups } = this.views.state.picture?.diagram ?? this.diagram;
    this.select([...nodes, ...groups].map(({ id }) => id));
  }

  /** Selects a node or a group, and asks for it to be brought into view. */
  reveal(id: string): void {
    this.select([id]);
    this.set({ sought: id });
  }

  revealed(): void {
    this.set({ sought: undefined });
  }

  deselectEdges(): void {
    const { edges } = pick(this.diagram, this.state.selection);
    const drawn =
      this.views.state.picture?.diagram.edges.filter(({ id }) => this.state.selection.has(id)) ?? [];
    this.toggle([...edges, ...drawn].map(({ id }) => ({ id, selected: false })));
  }

  toggle(changes: { id: string; selected: boolean }[]): void {
    if (changes.length === 0) return;
    const selection = new Set(this.state.selection);
    for (const { id, selected } of changes) selection[selected ? "add" : "delete"](id);
    this.select(selection);
  }

  /** Shows things at new positions. A drag ends with `drop`; a move by keyboard ends by itself. */
  move(changes: { id: string; position?: XY; dragging?: boolean }[]): void {
    if (changes.length === 0 || this.refusedInView()) return;
    const moving = new Map(this.state.moving);
    for (const { id, position } of changes) {
      if (position) moving.set(id, { x: Math.round(position.x), y: Math.round(position.y) });
    }
    this.set({ moving });
    clearTimeout(this.nudging);
    if (!changes.some(({ dragging }) => dragging))
      this.nudging = setTimeout(() => this.drop(), NUDGE_PAUSE_MS);
  }

  drop(): void {
    clearTimeout(this.nudging);
    void this.room.edit(edits.drop(this.diagram, this.state.moving));
    this.set({ moving: new Map() });
  }

  add(kind: "component" | "note", at: XY): void {
    if (this.refusedInView()) return;
    const id = newId();
    void this.room.edit(edits.addNode(this.diagram, id, kind, at, this.room.state.room?.direction));
    this.startRenaming(id);
  }

  /** Sides that are left out are chosen by the server. */
  connect(ends: { source: string; target: string; sourceSide?: Side; targetSide?: Side }): void {
    void this.room.edit([op.addEdge({ id: newId(), ...ends })]);
  }

  groupSelection(): void {
    if (this.refusedInView()) return;
    const id = newId();
    const ops = edits.enclose(this.diagram, id, this.state.selection);
    void this.room.edit(ops);
    if (ops.length > 0) this.startRenaming(id);
  }

  removeSelection(): void {
    void this.room.edit(edits.remove(this.diagram, this.state.selection));
    this.select([]);
  }

  startRenaming(id: string): void {
    this.select([id]);
    const { room, past } = this.room.state;
    const bundle =
      this.views.state.picture?.bundles.has(id) && !this.diagram.groups.some((it) => it.id === id);
    if (mayEdit(room) && !past && !bundle) this.set({ renaming: id });
  }

  stopRenaming(id: string): void {
    if (this.state.renaming === id) this.set({ renaming: undefined });
  }

  /** A direction becomes the room's. Without one, the room keeps its own. */
  async tidy(direction?: Direction): Promise<void> {
    if (!this.refusedInView() && (await this.room.edit([op.tidy(direction)]))) this.fit();
  }

  fit(): void {
    this.set({ fitRequests: this.state.fitRequests + 1 });
  }

  /** A view's positions are not the room's, so it takes no gesture that would store one. */
  private refusedInView(): boolean {
    if (isWhole(this.views.state.spec)) return false;
    // A drag asks on every frame.
    if (!notices.state.shown.some(({ text }) => text === LAID_OUT)) notices.tell(LAID_OUT);
    return true;
  }
}
