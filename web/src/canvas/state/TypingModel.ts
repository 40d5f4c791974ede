import { drafts } from "../../lib/drafts";
import { Model } from "../../lib/model";
import type { XY } from "../geometry/rect";

/** A text field of a node, a link or a group, while it has the focus. */
export interface Typing {
  id: string;
  /** The field's name, as it is labelled. */
  field: string;
  text: string;
  /** Whether `text` was typed, and is not yet saved. */
  unsaved: boolean;
  /** Where the element is. */
  at: XY;
}

/** What is being typed on the canvas. It outlasts a reload, and the removal of what it was for. */
export class TypingModel extends Model<{ typing?: Typing }> {
  private readonly place: string;

  constructor(roomId: string) {
    const place = `${roomId}/canvas`;
    super({ typing: drafts.get(place) as Typing | undefined });
    this.place = place;
  }

  keep(typing: Typing | undefined): void {
    this.set({ typing });
    drafts.set(this.place, typing?.unsaved ? typing : undefined);
  }

  /** What is being typed in this field, if anything. */
  in(id: string, field: string): Typing | undefined {
    const { typing } = this.state;
    return typing?.id === id && typing.field === field ? typing : undefined;
  }
}
