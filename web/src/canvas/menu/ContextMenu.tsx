import "./menu.css";
import { useReactFlow } from "@xyflow/react";
import { Fragment, type KeyboardEvent, useEffect, useLayoutEffect, useRef } from "react";
import { useModel } from "../../lib/model";
import { useEditable, useWorkspace } from "../../room/context";
import { pick } from "../../room/state/diagram";
import { useInView } from "../../views/hooks";
import { ArrangeButtons } from "../ArrangeButtons";
import { type Command, useCommands } from "../commands";
import { focusOnCanvas } from "../focus";
import type { XY } from "../geometry/rect";
import { chord, keyName } from "../keys";
import { type Entry, menuFor } from "./items";

/** Between the menu and the window's edge. */
const MARGIN = 8;
const STEPS: Record<string, number> = { ArrowDown: 1, ArrowRight: 1, ArrowUp: -1, ArrowLeft: -1 };

/** What can be done to the selection, or to the canvas, at a point of the screen. */
export function ContextMenu({ at }: { at: XY }) {
  const { room, canvas } = useWorkspace();
  const flow = useReactFlow();
  const commands = useCommands(flow.screenToFlowPosition(at));
  const [editable, inView] = [useEditable(), useInView()];
  const diagram = useModel(room, (state) => state.past ?? state.diagram);
  const selection = useModel(canvas, (state) => state.selection);
  const menu = useRef<HTMLDivElement>(null);

  const isOffered = (entry: Entry) => {
    const { edits, places }: Command = commands[entry === "arrange" ? "alignLeft" : entry];
    return (editable || !edits) && !(inView && places);
  };
  const { label, sections } = menuFor(pick(diagram, selection));
  const offered = sections.map((section) => section.filter(isOffered)).filter(({ length }) => length > 0);

  useLayoutEffect(() => {
    const element = menu.current;
    if (!element) return;
    element.showPopover();
    const inside = (start: number, length: number, space: number) =>
      `${Math.max(MARGIN, Math.min(start, space - length - MARGIN))}px`;
    const flipped = at.x + element.offsetWidth + MARGIN > innerWidth;
    element.style.left = inside(flipped ? at.x - element.offsetWidth : at.x, element.offsetWidth, innerWidth);
    element.style.top = inside(at.y, element.offsetHeight, innerHeight);
    element.querySelector("button")?.focus();
  }, [at]);
  useEffect(() => {
    const gone = new AbortController();
    const dismiss = ({ target }: Event) => {
      if (!(target instanceof Node && menu.current?.contains(target))) canvas.showMenu(undefined);
    };
    for (const type of ["pointerdown", "wheel", "resize"])
      window.addEventListener(type, dismiss, { capture: true, signal: gone.signal });
    return () => gone.abort();
  }, [canvas]);

  const close = () => {
    canvas.showMenu(undefined);
    focusOnCanvas([...selection][0]);
  };
  const choose = (command: Command) => {
    close();
    command.run();
  };
  const onKeyDown = (event: KeyboardEvent) => {
    const buttons = [...event.currentTarget.querySelectorAll<HTMLElement>("button:enabled")];
    const step = STEPS[event.key];
    const now = buttons.findIndex((button) => button === document.activeElement);
    const next = step ? (now + step) % buttons.length : { Home: 0, End: -1 }[event.key];
    const keyed = offered
      .flat()
      .flatMap((entry): Command[] => (entry === "arrange" ? [] : [commands[entry]]))
      .find(({ keys }) => keys.includes(chord(event.nativeEvent)));
    if (next !== undefined) buttons.at(next)?.focus();
    else if (event.key === "Escape" || event.key === "Tab") close();
    else if (keyed) choose(keyed);
    else return;
    event.preventDefault();
  };

  return (
    <div
      ref={menu}
      popover="manual"
      className="context-menu menu-list floating"
      role="menu"
      aria-label={label}
      onKeyDown={onKeyDown}
      onContextMenu={(event) => event.preventDefault()}
      onBlur={({ currentTarget, relatedTarget }) => {
        if (!currentTarget.contains(relatedTarget)) canvas.showMenu(undefined);
      }}
      // Safari does not focus a clicked button, which would read as leaving the menu.
      onMouseDown={(event) => event.preventDefault()}
    >
      {offered.map((section, index) => (
        <Fragment key={section[0]}>
          {index > 0 && <hr />}
          {section.map((entry) =>
            entry === "arrange" ? (
              <ArrangeButtons key={entry} commands={commands} inMenu onChoose={choose} />
            ) : (
              <button key={entry} role="menuitem" tabIndex={-1} onClick={() => choose(commands[entry])}>
                {commands[entry].label}
                <kbd className="muted" aria-hidden>
                  {keyName(commands[entry])}
                </kbd>
              </button>
            ),
          )}
        </Fragment>
      ))}
    </div>
  );
}
