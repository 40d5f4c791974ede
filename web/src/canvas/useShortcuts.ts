import { useEffect, useEffectEvent } from "react";
import { useEditable } from "../room/context";
import type { Command, Commands } from "./commands";

/** Runs commands from the keyboard. Undo, redo and Escape work anywhere but in text; the rest only on the canvas. */
export function useShortcuts(commands: Commands): void {
  const editable = useEditable();
  const onKeyDown = useEffectEvent((event: KeyboardEvent) => {
    const { target } = event;
    if (event.altKey || event.defaultPrevented || !(target instanceof Element)) return;
    if (target.closest("input:not([type=radio], [type=checkbox]), textarea, select, dialog, [role=menu]"))
      return;

    const onCanvas = target === document.body || target.closest(".canvas") !== null;
    const available: Command[] = onCanvas
      ? Object.values(commands)
      : [commands.undo, commands.redo, commands.deselect];
    const command = available.find(({ keys }) => keys.includes(chord(event)));
    if (!command || (command.edits && !editable)) return;
    event.preventDefault();
    command.run();
  });
  useEffect(() => {
    const listener = (event: KeyboardEvent) => onKeyDown(event);
    window.addEventListener("keydown", listener);
    return () => window.removeEventListener("keydown", listener);
  }, []);
}

function chord({ ctrlKey, metaKey, shiftKey, key }: KeyboardEvent): string {
  return `${ctrlKey || metaKey ? "Mod+" : ""}${shiftKey ? "Shift+" : ""}${key.length === 1 ? key.toUpperCase() : key}`;
}
