import { notices } from "../../lib/notices";
import type { RoomModel } from "../../room/state/RoomModel";
import type { ViewModel } from "../../views/state/ViewModel";
import type { XY } from "../geometry/rect";
import type { CanvasModel } from "./CanvasModel";
import { fromClipboardText, paste, toClipboardText } from "./copies";
import { removeWithContents } from "./edits";
import { withContents } from "./membership";
import { isMermaid, readMermaid } from "./mermaid";
import { notesOf } from "./notes";

/** As much as a room can hold. */
const MAX_PASTE_LENGTH = 8 * 1024 * 1024;

/** Puts text on the system's clipboard. A key's event and a menu have different ways to. */
type Write = (text: string) => void | Promise<void>;

/** Copy, cut and paste. */
export class Clipboard {
  constructor(
    private readonly canvas: CanvasModel,
    private readonly room: RoomModel,
    private readonly views: ViewModel,
  ) {}

  /** Copies from the version on show, at the room's own positions. Resolves to whether it did. */
  async copy(write: Write): Promise<boolean> {
    this.canvas.drop();
    const { selection } = this.canvas.state;
    const bundles = this.views.state.picture?.bundles;
    const ids = new Set([...selection].flatMap((id) => [id, ...(bundles?.get(id) ?? [])]));
    const part = withContents(this.room.state.past ?? this.room.state.diagram, ids);
    if (part.nodes.length + part.groups.length === 0) {
      if (selection.size > 0) notices.tell("A connection is copied with its ends. Select those.");
      return false;
    }
    await write(toClipboardText(part));
    return true;
  }

  /** Removes nothing unless the clipboard has taken it. */
  async cut(write: Write): Promise<void> {
    const { selection } = this.canvas.state;
    if (!this.canvas.mayPlace() || !(await this.copy(write))) return;
    this.canvas.arrange((diagram) => removeWithContents(diagram, selection));
    this.canvas.select([]);
  }

  /** Adds copied shapes, a Mermaid diagram, or any other text as a note. */
  async paste(text: string, at: XY): Promise<void> {
    if (!this.canvas.mayPlace()) return;
    await notices.attempt("Nothing was pasted.", async () => {
      if (!text.trim()) throw new Error("the clipboard holds no shapes and no text");
      if (text.length > MAX_PASTE_LENGTH) throw new Error("the clipboard holds more than a room can");
      const shapes = fromClipboardText(text);
      const read = !shapes && isMermaid(text) ? await readMermaid(this.room.id, text) : undefined;
      const part = shapes ?? read?.part ?? notesOf(text);
      this.canvas.insert((diagram) => paste(diagram, part, at));
      if (read?.warnings.length) notices.tell("The Mermaid diagram was pasted.", read.warnings);
    });
  }
}
