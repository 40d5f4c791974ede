import { useEffect, useEffectEvent } from "react";
import { useEditable, useWorkspace } from "../room/context";
import { endTyping, TEXT_FIELD } from "../ui/strayKeys";
import type { Command, Commands } from "./commands";
import { chord, isApple } from "./keys";

/** These take letters and arrows, but have no undo of their own. */
const DROPDOWN = "select, [role=menu], .search-field:not(:has(.options)) input";

/** Runs commands from the keyboard. Global ones work anywhere but in text, and the rest on the canvas and in the header. */
export function useShortcuts(commands: Commands): void {
  const { canvas } = useWorkspace();
  const editable = useEditable();

  const isAllowed = (command: Command, event: KeyboardEvent, target: Element): boolean => {
    if (command.native || (command.edits && !editable)) return false;
    if (command.onSelection && canvas.state.selection.size === 0) return false;
    const modified = event.ctrlKey || event.metaKey;
    if (target.closest(DROPDOWN)) return command.global === true && modified;
    // Find's first key means nothing to a text field, but on a Mac Ctrl+K deletes to the end of the line.
    if (target.closest(TEXT_FIELD))
      return command === commands.find && modified && !(isApple() && event.ctrlKey);
    return command.global === true || isOnCanvas(target);
  };

  const onKeyDown = useEffectEvent((event: KeyboardEvent) => {
    const { target } = event;
    if (event.defaultPrevented || !(target instanceof Element)) return;
    if (document.querySelector("dialog[open]")) return;
    const pressed = chord(event);
    const command = Object.values<Command>(commands).find(({ keys }) => keys.includes(pressed));
    if (!command || !isAllowed(command, event, target)) return;
    event.preventDefault();
    event.stopPropagation();
    endTyping();
    command.run();
  });

  useEffect(() => {
    const gone = new AbortController();
    const { signal } = gone;
    // React Flow moves the selection on any arrow key, so those are taken before they reach it.
    for (const capture of [true, false]) {
      const listener = (event: KeyboardEvent) => {
        if (/^Arrow/.test(event.key) === capture) onKeyDown(event);
      };
      window.addEventListener("keydown", listener, { capture, signal });
    }
    return () => gone.abort();
  }, []);
}

/** Whether keys that are pressed with the focus here are meant for the canvas. */
export function isOnCanvas(focused: Element): boolean {
  return focused === document.body || focused.closest(".canvas, .room-header") !== null;
}
