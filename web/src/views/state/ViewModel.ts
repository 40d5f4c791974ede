import type { Kind, Room, View } from "../../api/types";
import { newId } from "../../lib/id";
import { Model } from "../../lib/model";
import { notices } from "../../lib/notices";
import { lineage } from "../../room/state/diagram";
import { op } from "../../room/state/ops";
import type { RoomModel } from "../../room/state/RoomModel";
import { type Choice, fromSearch, toSearch } from "./address";
import { idsOf, type Picture } from "./picture";
import { PictureCache } from "./PictureCache";
import { isWhole, keyOf, type Spec, specOf, type Subject, toggled, toView, WHOLE } from "./spec";

/** The query of the page's address, which is where the current view is kept. */
export interface Address {
  read(): string;
  write(search: string, how: "push" | "replace"): void;
}

interface ViewState extends Choice {
  /** Unset for the whole room. The last one stays on show until the next arrives. */
  picture?: Picture;
  /** Why the picture is not that of the spec and the room as they now are. */
  failure?: unknown;
}

const NOT_IN_VERSION = "That view has nothing to show in this version, so here is the whole room.";
const NOT_IN_ROOM =
  "That view, or what it showed, is not in this room. It may have been deleted, so here is the whole room.";

/** Whether the canvas has yet to show the view that was chosen. */
export function isChanging({ spec, picture }: ViewState): boolean {
  return !isWhole(spec) && picture?.key !== keyOf(spec);
}

/** The view on show, kept in step with the address and the room, and the room's saved views. */
export class ViewModel extends Model<ViewState> {
  readonly pictures: PictureCache;
  /** The version and spec last asked about. */
  private asked = "";
  private fetching = false;

  constructor(
    private readonly room: RoomModel,
    private readonly address: Address,
  ) {
    super({ spec: WHOLE });
    this.pictures = new PictureCache(room.id);
  }

  private get shown(): Room | undefined {
    return this.room.state.past ?? this.room.state.room;
  }

  /** Returns the function that stops following. */
  follow(): () => void {
    this.sync();
    return this.room.store.subscribe((now, before) => {
      if (now.room !== before.room || now.past !== before.past) this.sync();
    });
  }

  /** Shows what the address names. */
  sync(): void {
    const { shown } = this;
    if (!shown) return;
    const { past } = this.room.state;
    const open = this.state.saved;
    const deleted = open && !past && !shown.views.some(({ id }) => id === open.id);
    if (deleted) {
      notices.tell(`The view “${open.title}” was deleted.`);
      // What it showed stays, as a view that is not saved.
      this.address.write(toSearch({ spec: this.state.spec }), "replace");
    }
    const choice = fromSearch(this.address.read(), shown);
    if (!choice) {
      if (!deleted) notices.tell(past ? NOT_IN_VERSION : NOT_IN_ROOM);
      // An earlier version may lack what the latest has, so the address is kept for the way back.
      if (!past) this.address.write("", "replace");
    }
    const { spec, saved } = choice ?? { spec: WHOLE };
    this.set({ saved, spec: keyOf(spec) === keyOf(this.state.spec) ? this.state.spec : spec });
    void this.load();
  }

  showAll(): void {
    this.go({ spec: WHOLE });
  }

  open(saved: View): void {
    this.go({ spec: specOf(saved), saved });
  }

  /**
   * Kinds that the user hid stay so, but not those of a saved view, and not in a flow, which would lose steps.
   * Groups are expanded, since the subject may be in one.
   */
  focus(subject: Subject): void {
    const { spec, saved } = this.state;
    const hidden = subject.case === "flow" ? [] : spec.hidden.filter((kind) => !saved?.hidden.includes(kind));
    this.go({ spec: { subject, hidden, collapsed: [] } });
  }

  toggleKind(kind: Kind): void {
    this.change({ hidden: toggled(this.state.spec.hidden, kind) });
  }

  toggleGroup(id: string): void {
    const { spec, picture } = this.state;
    const { subject, collapsed } = spec;
    const isBox = picture?.bundles.has(id);
    // An overview also has boxes of components of one kind, which are no groups.
    if (!this.shown?.groups.some((group) => group.id === id)) return;
    if (isBox && subject?.case === "overview") this.expand([id]);
    else if (collapsed.includes(id)) this.change({ collapsed: toggled(collapsed, id) });
    // A neighbour that the view itself draws as one box can only be opened by going there.
    else if (isBox) this.focus({ case: "group", id });
    else {
      const holdsSubject = subject && "id" in subject && this.groupsAround(subject.id).includes(id);
      this.change({ subject: holdsSubject ? undefined : subject, collapsed: [...collapsed, id] });
    }
  }

  /** Makes sure that a node or group is on show: by expanding the groups around it, or else by leaving the view. */
  uncover(id: string): void {
    const { spec } = this.state;
    const picture = isChanging(this.state) ? undefined : this.state.picture;
    if (isWhole(spec) || (picture && idsOf(picture.diagram).has(id))) return;
    const around = this.groupsAround(id);
    const boxed =
      around.some((group) => picture?.bundles.has(group)) &&
      (!spec.subject || spec.subject.case === "overview");
    if (boxed) this.expand(around);
    else this.showAll();
  }

  /** Saves what is on show as a new view. Resolves to whether the server accepted it. */
  saveAs(title: string): Promise<boolean> {
    return this.save(toView(newId(), title, this.state.spec));
  }

  /** Saves what is on show over the saved view that it was opened from. */
  async update(): Promise<void> {
    const { saved, spec } = this.state;
    if (saved) await this.save(toView(saved.id, saved.title, spec));
  }

  async rename(view: View, title: string): Promise<void> {
    await this.room.edit([op.setView({ ...view, title })]);
  }

  /** If it is on show it stays, as a view that is not saved. */
  async remove({ id, title }: View): Promise<void> {
    if (this.state.saved?.id === id) this.go({ spec: this.state.spec }, "replace");
    if (!(await this.room.edit([op.removeView(id)]))) return;
    // Later edits may be waiting, but the history holds only what is stored.
    const change = this.room.state.undoable.findLast((it) => this.room.history.find(it));
    notices.offer(`Deleted the view “${title}”.`, { label: "Undo", run: () => void this.room.undo(change) });
  }

  retry(): void {
    if (this.state.failure === undefined) return;
    this.asked = "";
    void this.load();
  }

  private async save(saved: View): Promise<boolean> {
    const stored = await this.room.edit([op.setView(saved)]);
    const spec = specOf(saved);
    if (stored && keyOf(spec) === keyOf(this.state.spec)) this.go({ spec, saved }, "replace");
    return stored;
  }

  /** A group counts among those around itself. */
  private groupsAround(id: string): string[] {
    const { nodes = [], groups = [] } = this.shown ?? {};
    return lineage(groups, nodes.find((node) => node.id === id)?.group ?? id);
  }

  /** The overview with a group expanded is the whole room with the others collapsed. */
  private expand(ids: string[]): void {
    const { spec, picture } = this.state;
    const boxes = this.shown?.groups.map(({ id }) => id).filter((id) => picture?.bundles.has(id)) ?? [];
    const collapsed = [...new Set([...spec.collapsed, ...boxes])].filter((id) => !ids.includes(id));
    this.change({ subject: undefined, collapsed });
  }

  private change(fields: Partial<Spec>): void {
    this.go({ spec: { ...this.state.spec, ...fields }, saved: this.state.saved });
  }

  private go(choice: Choice, how: "push" | "replace" = "push"): void {
    const search = toSearch(choice);
    if (search !== this.address.read()) this.address.write(search, how);
    this.sync();
  }

  /** One request at a time, so that a burst of changes asks only about the last. */
  private async load(): Promise<void> {
    const { spec } = this.state;
    const version = this.shown?.version;
    if (isWhole(spec) || version === undefined) {
      this.asked = "";
      this.set({ picture: undefined, failure: undefined });
      return;
    }
    const wanted = `${version} ${keyOf(spec)}`;
    if (wanted === this.asked || this.fetching) return;
    this.asked = wanted;
    this.fetching = true;
    this.set({ failure: undefined });
    const outcome = await this.pictures.get(spec, version).then(
      (picture) => ({ picture }),
      (failure: unknown) => ({ failure }),
    );
    this.fetching = false;
    if (keyOf(spec) === keyOf(this.state.spec)) this.set(outcome);
    await this.load();
  }
}
