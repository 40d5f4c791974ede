import { Model } from "../../lib/model";

/** The panes that take the document's place while they are open. */
export type Aside = "review" | "comments";
export type Pane = "conversation" | "canvas" | "document" | Aside;

interface PanesState {
  /** The one pane that a phone shows. Unset until the user picks one. */
  front?: Pane;
  /** Unset until the user hides or shows it. */
  conversationHidden?: boolean;
  historyOpen: boolean;
  /** Unset until the user opens or closes it. */
  documentOpen?: boolean;
  documentWide: boolean;
  aside?: Aside;
  viewsOpen: boolean;
  findOpen: boolean;
}

/** Which of the room's panes the user has asked for. */
export class PanesModel extends Model<PanesState> {
  constructor() {
    super({
      historyOpen: false,
      documentWide: false,
      viewsOpen: false,
      findOpen: false,
    });
  }

  bringForward(front: Pane): void {
    if (front === "document") this.set({ front, documentOpen: true, aside: undefined });
    else this.set(front === "review" || front === "comments" ? { front, aside: front } : { front });
  }

  hideConversation(): void {
    this.set({ conversationHidden: true });
  }

  /** With `alone`, the panes on the canvas's other side give way to it. */
  showConversation(alone: boolean): void {
    this.set({ conversationHidden: false, documentWide: false });
    if (alone) this.set({ documentOpen: false, historyOpen: false, aside: undefined });
  }

  closeAside(): void {
    this.set({ front: "canvas", aside: undefined });
  }

  closeDocument(): void {
    this.set({ front: "canvas", documentOpen: false, documentWide: false });
  }

  toggleDocumentWidth(): void {
    this.set({ documentWide: !this.state.documentWide });
  }

  showViews(viewsOpen: boolean): void {
    this.set({ viewsOpen });
  }

  showFind(findOpen: boolean): void {
    this.set({ findOpen });
  }

  toggleHistory(): void {
    const { front, historyOpen } = this.state;
    this.set({
      historyOpen: !historyOpen,
      front: front && front !== "conversation" ? front : "canvas",
    });
  }
}
