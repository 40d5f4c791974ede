import { useEffect, useEffectEvent } from "react";
import { useEditable } from "../room/context";
import { type Command, type Commands, isApple } from "./commands";

/** Runs commands from the keyboard. Global ones work anywhere but in text, and the rest on the canvas and in the header. */
export function useShortcuts(commands: Commands): void {
  const editable = useEditable();
  const onKeyDown = useEffectEvent((event: KeyboardEvent) => {
    const { target } = event;
    if (event.altKey || event.defaultPrevented || !(target instanceof Element)) return;
    if (document.querySelector("dialog[open]")) return;
    const pressed = chord(event);
    const typing = target.closest("input:not([type=radio], [type=checkbox]), textarea, select, [role=menu]");
    // Find's first key means nothing to a text field, but on a Mac Ctrl+K deletes to the end of the line.
    if (typing && (pressed !== commands.find.keys[0] || (isApple() && event.ctrlKey))) return;

    const onCanvas = target === document.body || target.closest(".canvas, .room-header") !== null;
    const command = Object.values<Command>(commands).find(
      ({ keys, global }) => (onCanvas || global) && keys.includes(pressed),
    );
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
