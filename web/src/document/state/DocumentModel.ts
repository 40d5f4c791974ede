import type { Op } from "../../api/types";
import { Model } from "../../lib/model";
import type { RoomModel } from "../../room/state/RoomModel";
import { type Draft, isTouched, merged } from "./draft";
import { keepForms, keptForms } from "./keptForms";
import { allParts, EMPTY_DOCUMENT, noun, type Part, remove, store } from "./parts";

interface DocumentState {
  /** The id of the flow or decision that the canvas keeps highlighted. */
  selected?: string;
  /** The id of the one under the pointer or the keyboard's focus, which comes first. */
  pointed?: string;
  /** By part id. They are kept here, so that they outlast the pane and the part itself. */
  drafts: ReadonlyMap<string, Draft>;
}

/** What the user is doing in the room's document, and the edits that come of it. */
export class DocumentModel extends Model<DocumentState> {
  constructor(private readonly room: RoomModel) {
    super({ drafts: keptForms(room.id) });
    this.store.subscribe(({ drafts }, before) => {
      if (drafts !== before.drafts) keepForms(room.id, drafts.values());
    });
  }

  get hasUnsavedText(): boolean {
    return [...this.state.drafts.values()].some(isTouched);
  }

  select(selected: string | undefined): void {
    this.set({ selected, pointed: undefined });
  }

  pointAt(pointed: string | undefined): void {
    this.set({ pointed });
  }

  /** Opens a form for a part of the room, or for a blank one with an id of its own. */
  edit(base: Part): void {
    this.put({ base, isNew: !this.stored(base.id), typed: {} });
    this.select(noun(base) === "section" ? undefined : base.id);
  }

  type<Edited extends Part>(id: string, fields: Partial<Edited>): void {
    const draft = this.state.drafts.get(id);
    if (draft) this.put({ ...draft, typed: { ...draft.typed, ...fields } });
  }

  close(id: string): void {
    const drafts = new Map(this.state.drafts);
    drafts.delete(id);
    this.set({ drafts });
    if (this.state.selected === id) this.select(undefined);
  }

  async save(id: string): Promise<void> {
    const [draft, stored] = [this.state.drafts.get(id), this.stored(id)];
    if (!draft) return;
    // Storing it unchanged would still mark it as written by a person.
    if (stored && !isTouched(draft)) this.close(id);
    else await this.submit(draft, store(merged(draft, stored), this.room.state.diagram.nodes));
  }

  async delete(id: string): Promise<void> {
    const draft = this.state.drafts.get(id);
    if (draft) await this.submit(draft, remove(draft.base));
  }

  /** The form closes at once. If the server refuses, it opens again with what was typed. */
  private async submit(draft: Draft, op: Op): Promise<void> {
    const stored = this.room.edit([op]);
    this.close(draft.base.id);
    if (!(await stored) && !this.state.drafts.has(draft.base.id)) this.put(draft);
  }

  private stored(id: string): Part | undefined {
    return allParts(this.room.state.predicted ?? EMPTY_DOCUMENT).find((part) => part.id === id);
  }

  private put(draft: Draft): void {
    this.set({ drafts: new Map(this.state.drafts).set(draft.base.id, draft) });
  }
}
