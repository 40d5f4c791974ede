import type { Direction, Op, Side } from "../../api/types";
import { newId } from "../../lib/id";
import { Model } from "../../lib/model";
import { notices } from "../../lib/notices";
import { type Diagram, mayEdit, pick } from "../../room/state/diagram";
import { op } from "../../room/state/ops";
import { predict } from "../../room/state/predict";
import type { RoomModel } from "../../room/state/RoomModel";
import { isWhole } from "../../views/state/spec";
import type { ViewModel } from "../../views/state/ViewModel";
import { type Rect, rectOf, type XY } from "../geometry/rect";
import { Clipboard } from "./Clipboard";
import type { Addition } from "./copies";
import * as edits from "./edits";
import { resize } from "./resize";
import { TypingModel } from "./TypingModel";

interface CanvasState {
  /** Ids of nodes, edges and groups. Some may have been deleted since. */
  selection: ReadonlySet<string>;
  /** Where things are being moved to, until they are dropped. */
  moving: ReadonlyMap<string, XY>;
  /** What is being resized, until it is let go. */
  resizing?: { id: string; to: Rect };
  /** The id of what is being renamed in place. */
  renaming?: string;
  /** A new object whenever the view should be fitted again: to everything, or to as much as can be read. */
  fitRequest: { to: "all" | "readable" };
  /** Whether the view was fitted to a part of the drawing, and has not been moved since. */
  partial: boolean;
  /** What takes the keyboard's focus, as soon as it is drawn. */
  focusing?: string;
  /** Where on the screen the context menu is open. */
  menu?: XY;
  /** What to bring into view, as soon as it is drawn. */
  sought?: string;
}

/** Presses of an arrow key this close together make one change. */
const NUDGE_PAUSE_MS = 300;

const LAID_OUT =
  "A view is laid out for you, so nothing is moved or placed in it. Go back to the whole room for that.";

/** What the user is doing on the canvas, and the edits that come of it. */
export class CanvasModel extends Model<CanvasState> {
  readonly clipboard: Clipboard;
  readonly typing: TypingModel;
  private nudging?: ReturnType<typeof setTimeout>;

  constructor(
    private readonly room: RoomModel,
    private readonly views: ViewModel,
    private readonly onSelect: (ids: ReadonlySet<string>) => void,
  ) {
    super({ selection: new Set(), moving: new Map(), fitRequest: { to: "readable" }, partial: false });
    this.clipboard = new Clipboard(this, room, views);
    this.typing = new TypingModel(room.id);
  }

  private get diagram(): Diagram {
    return this.room.state.diagram;
  }

  select(ids: Iterable<string>): void {
    this.set({ selection: new Set(ids) });
    this.onSelect(this.state.selection);
  }

  selectAll(): void {
    const { nodes, groups } = this.views.state.picture?.diagram ?? this.room.state.past ?? this.diagram;
    this.select([...nodes, ...groups].map(({ id }) => id));
  }

  /** Selects a node or a group, and asks for it to be brought into view. */
  reveal(id: string): void {
    this.select([id]);
    this.set({ sought: id });
  }

  revealed(): void {
    this.set({ sought: undefined, focusing: this.state.sought });
  }

  focused(): void {
    this.set({ focusing: undefined });
  }

  showMenu(at: XY | undefined): void {
    this.set({ menu: at });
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
    if (changes.length === 0 || !this.mayPlace()) return;
    if (this.state.resizing) this.drop();
    const moving = new Map(this.state.moving);
    for (const { id, position } of changes) {
      if (position) moving.set(id, { x: Math.round(position.x), y: Math.round(position.y) });
    }
    this.set({ moving });
    clearTimeout(this.nudging);
    if (!changes.some(({ dragging }) => dragging)) this.dropSoon();
  }

  /** Shows a node or a group at another size, until `drop`. Without `to`, gives that up. */
  resize(id: string, to: Rect | undefined): void {
    if (!this.mayPlace()) return;
    if (this.state.moving.size > 0) this.drop();
    clearTimeout(this.nudging);
    this.set({ resizing: to && { id, to } });
  }

  /** Resizes the one selected node or group by a step. Like a move by keyboard, it ends by itself. */
  grow(by: XY): void {
    if (this.state.moving.size > 0) this.drop();
    const { selection, resizing } = this.state;
    const { nodes, groups } = pick(predict(this.diagram, this.resizeOps()), selection);
    const item = nodes[0] ?? groups[0];
    if (!item || selection.size > 1) return;
    if (resizing && resizing.id !== item.id) this.drop();
    const rect = rectOf(item);
    this.resize(item.id, { ...rect, width: rect.width + by.x, height: rect.height + by.y });
    this.dropSoon();
  }

  /** Stores the move or the resize that is on show. */
  drop(): void {
    clearTimeout(this.nudging);
    if (this.state.moving.size === 0 && !this.state.resizing) return;
    const ops = [...edits.drop(this.diagram, this.state.moving), ...this.resizeOps()];
    this.set({ moving: new Map(), resizing: undefined });
    void this.room.edit(ops);
  }

  /** Makes an edit that depends on where things are. Returns whether there was anything to do. */
  arrange(edit: (diagram: Diagram, selection: ReadonlySet<string>) => Op[]): boolean {
    if (!this.mayPlace()) return false;
    this.drop();
    const ops = edit(this.diagram, this.state.selection);
    void this.room.edit(ops);
    return ops.length > 0;
  }

  /** Adds something and selects it, ready for the arrow keys. */
  insert(add: (diagram: Diagram, selection: ReadonlySet<string>) => Addition): void {
    if (!this.mayPlace()) return;
    this.drop();
    const { ops, ids } = add(this.diagram, this.state.selection);
    if (ops.length === 0) return;
    void this.room.edit(ops);
    this.select(ids);
    this.set({ focusing: ids[0] });
  }

  add(kind: "component" | "note", at: XY): void {
    const id = newId();
    const direction = this.room.state.room?.direction;
    if (this.arrange((diagram) => edits.addNode(diagram, id, kind, at, direction))) this.startRenaming(id);
  }

  /** Sides that are left out are chosen by the server. */
  connect(ends: { source: string; target: string; sourceSide?: Side; targetSide?: Side }): void {
    void this.room.edit([op.addEdge({ id: newId(), ...ends })]);
  }

  groupSelection(): void {
    const id = newId();
    if (this.arrange((diagram, ids) => edits.enclose(diagram, id, ids))) this.startRenaming(id);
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
    if (this.mayPlace() && (await this.room.edit([op.tidy(direction)]))) this.fit("all");
  }

  fit(to: "all" | "readable" = "readable"): void {
    this.set({ fitRequest: { to } });
  }

  setPartial(partial: boolean): void {
    if (partial !== this.state.partial) this.set({ partial });
  }

  /** Not for a viewer, nor in an earlier version. Nor in a view, whose positions are not the room's, which it says. */
  mayPlace(): boolean {
    const { room, past } = this.room.state;
    if (!mayEdit(room) || past) return false;
    if (isWhole(this.views.state.spec)) return true;
    // A drag asks on every frame.
    if (!notices.state.shown.some(({ text }) => text === LAID_OUT)) notices.tell(LAID_OUT);
    return false;
  }

  private resizeOps(): Op[] {
    const { resizing } = this.state;
    return resizing ? resize(this.diagram, resizing.id, resizing.to) : [];
  }

  private dropSoon(): void {
    this.nudging = setTimeout(() => this.drop(), NUDGE_PAUSE_MS);
    this.room.defer(() => this.drop());
  }
}
