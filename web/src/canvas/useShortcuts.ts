import { useEffect, useEffectEvent, useRef } from "react";
import { useEditable, useWorkspace } from "../room/context";
import type { Command, Commands } from "./commands";
import { chord, isApple } from "./keys";

export const TEXT_FIELD = "input:not([type=radio], [type=checkbox]), textarea";
/** These take letters and arrows, but have no undo of their own. */
const DROPDOWN = "select, [role=menu], .search-field:not(:has(.options)) input";

/** Runs commands from the keyboard. Global ones work anywhere but in text, and the rest on the canvas and in the header. */
export function useShortcuts(commands: Commands): void {
  const { canvas } = useWorkspace();
  const editable = useEditable();
  /** The text field on the canvas or in a thread that had the focus last, until the user turns to something else. */
  const field = useRef<Element>(undefined);

  const isAllowed = (command: Command, event: KeyboardEvent, target: Element): boolean => {
    if (command.native || (command.edits && !editable)) return false;
    if (command.onSelection && canvas.state.selection.size === 0) return false;
    const modified = event.ctrlKey || event.metaKey;
    if (target.closest(DROPDOWN)) return command.global === true && modified;
    // Find's first key means nothing to a text field, but on a Mac Ctrl+K deletes to the end of the line.
    if (target.closest(TEXT_FIELD))
      return command === commands.find && modified && !(isApple() && event.ctrlKey);
    // A field was taken away in mid-word, and the rest of the word is no command.
    if (field.current && (!field.current.isConnected || field.current.matches(":disabled")) && !modified)
      return command === commands.deselect;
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
    field.current = undefined;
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
    const remember = ({ target }: Event) => {
      const typable =
        target instanceof Element &&
        target.matches(`:is(.inspector, .react-flow, .comments) :is(${TEXT_FIELD})`);
      field.current = typable ? target : undefined;
    };
    for (const type of ["focusin", "pointerdown"])
      window.addEventListener(type, remember, { capture: true, signal });
    return () => gone.abort();
  }, []);
}

/** Whether keys that are pressed with the focus here are meant for the canvas. */
export function isOnCanvas(focused: Element): boolean {
  return focused === document.body || focused.closest(".canvas, .room-header") !== null;
}
