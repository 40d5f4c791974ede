import { Dialog } from "../ui/Dialog";
import { type Command, type Commands, keyName } from "./commands";

const GESTURES = [
  ["Go from shape to shape, and select one", "Tab, Enter"],
  ["Move the selection", "Arrow keys"],
  ["Select several", "Shift+drag"],
  ["Connect", "Drag from a shape’s dot"],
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
  const keys = Object.values<Command>(commands).map((command) => [command.label, keyName(command)]);
  return (
    <Dialog title="Keyboard and mouse" className="two-columns" onClose={onClose}>
      <dl className="shortcuts">
        {[...GESTURES, ...keys, ...PRESENTING].map(([action, key]) => (
          <div key={action} className="row">
            <dt className="grow">{action}</dt>
            <dd>
              <kbd>{key}</kbd>
            </dd>
          </div>
        ))}
      </dl>
    </Dialog>
  );
}
