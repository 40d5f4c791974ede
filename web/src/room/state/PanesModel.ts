import { Model } from "../../lib/model";

export type Pane = "conversation" | "canvas" | "document";

interface PanesState {
  /** The one pane that a phone shows. Unset until the user picks one. */
  front?: Pane;
  historyOpen: boolean;
  /** Unset until the user opens or closes it. */
  documentOpen?: boolean;
}

/** Which of the room's panes the user has asked for. */
export class PanesModel extends Model<PanesState> {
  constructor() {
    super({ historyOpen: false });
  }

  bringForward(front: Pane): void {
    this.set(front === "document" ? { front, documentOpen: true } : { front });
  }

  closeDocument(): void {
    this.set({ front: "canvas", documentOpen: false });
  }

  toggleHistory(): void {
    const { front, historyOpen } = this.state;
    this.set({ historyOpen: !historyOpen, front: front === "document" ? front : "canvas" });
  }
}
