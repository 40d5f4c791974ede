import { Dialog } from "../ui/Dialog";
import type { Command, Commands } from "./commands";
import { keyName } from "./keys";

const GESTURES = [
  ["Go from shape to shape, and select one", "Tab, Enter"],
  ["Move the selection", "Arrow keys"],
  ["Select several", "Shift+drag"],
  ["Connect", "Drag from a shape’s dot"],
  ["Move a connection’s end", "Drag its dot, or D"],
  ["Resize", "Drag a corner or a side"],
  ["Join or leave a group", "Drag across its frame"],
  ["See what can be done", "Right-click, long press"],
  ["Add, rename, or expand a group", "Double-click"],
];

const PRESENTING = [
  ["Next slide, while presenting", "→, Space, Page Down"],
  ["Previous slide", "←, Page Up"],
  ["First and last slide", "Home, End"],
  ["List the slides", "L"],
  ["End the presentation", "Escape"],
];

export function ShortcutsDialog({ commands, onClose }: { commands: Commands; onClose: () => void }) {
  const listed = (belongs: (command: Command) => boolean | undefined) =>
    Object.values<Command>(commands)
      .filter(belongs)
      .map((command) => [command.label, keyName(command)]);
  const sections = {
    "On the canvas": GESTURES,
    Edit: listed(({ edits, native, onSelection }) => (edits ?? native) && !onSelection),
    Arrange: listed(({ onSelection }) => onSelection),
    "Look around": listed(({ edits, native }) => !edits && !native),
    Present: PRESENTING,
  };
  return (
    <Dialog title="Keyboard and mouse" className="wide" onClose={onClose}>
      <div className="shortcuts">
        {Object.entries(sections).map(([title, rows]) => (
          <section key={title}>
            <h3 className="eyebrow">{title}</h3>
            <dl>
              {rows.map(([action, key]) => (
                <div key={action} className="row">
                  <dt className="grow">{action}</dt>
                  <dd>
                    <kbd>{key}</kbd>
                  </dd>
                </div>
              ))}
            </dl>
          </section>
        ))}
      </div>
    </Dialog>
  );
}
