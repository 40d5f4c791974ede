import { Boxes, Group, Maximize2, Minimize2, Route, Workflow, X } from "lucide-react";
import { type KeyboardEvent, useEffect, useRef } from "react";
import { useModel } from "../lib/model";
import { same } from "../lib/same";
import { useWorkspace } from "../room/context";
import { IconButton } from "../ui/IconButton";
import { HiddenKinds } from "./HiddenKinds";
import { useShownRoom } from "./hooks";
import { SavedViews } from "./SavedViews";
import { groupTree } from "./state/groups";
import { isWhole, type Subject } from "./state/spec";
import { isLarge } from "./state/summary";
import { ViewRow } from "./ViewRow";

/** Every way to look at the room. It stays open, so that what a choice does can be seen beside it. */
export function ViewsPanel({ onClose }: { onClose: () => void }) {
  const { views } = useWorkspace();
  const room = useShownRoom();
  const { groups, flows } = room;
  const { spec, saved, picture } = useModel(views, (state) => state);
  const panel = useRef<HTMLElement>(null);
  useEffect(() => panel.current?.focus(), []);

  const close = () => {
    panel.current?.closest(".canvas")?.querySelector<HTMLElement>(".views-button")?.focus();
    onClose();
  };
  const onKeyDown = (event: KeyboardEvent) => {
    if (event.key !== "Escape" || (event.target as Element).closest("dialog")) return;
    event.preventDefault();
    close();
  };
  const choice = (subject: Subject) => ({
    current: !saved && same(subject, spec.subject),
    onOpen: () => views.focus(subject),
  });
  return (
    <section
      ref={panel}
      className="views-panel floating"
      aria-label="Views"
      tabIndex={-1}
      onKeyDown={onKeyDown}
    >
      <header className="row">
        <h2 className="grow">Views</h2>
        <IconButton icon={X} label="Close views" shortcut="Escape" onClick={close} />
      </header>
      <div className="views-body">
        <ul>
          <ViewRow
            icon={Workflow}
            name="Whole room"
            current={!saved && isWhole(spec)}
            onOpen={() => views.showAll()}
          />
          {(groups.length > 0 || isLarge(room)) && (
            <ViewRow icon={Boxes} name="Overview" {...choice({ case: "overview" })} />
          )}
        </ul>
        <SavedViews />
        {groups.length > 0 && <h3 className="eyebrow">Groups</h3>}
        <ul>
          {groupTree(groups).map(({ group: { id, label }, depth }) => {
            const collapsed = spec.collapsed.includes(id) || picture?.bundles.has(id);
            return (
              <ViewRow key={id} icon={Group} name={label} depth={depth} {...choice({ case: "group", id })}>
                <IconButton
                  icon={collapsed ? Maximize2 : Minimize2}
                  className={collapsed ? "collapsed" : ""}
                  label={`${collapsed ? "Expand" : "Collapse"} ${label}`}
                  onClick={() => views.toggleGroup(id)}
                />
              </ViewRow>
            );
          })}
        </ul>
        {flows.length > 0 && <h3 className="eyebrow">Flows</h3>}
        <ul>
          {flows.map(({ id, title }) => (
            <ViewRow key={id} icon={Route} name={title} {...choice({ case: "flow", id })} />
          ))}
        </ul>
        <HiddenKinds />
      </div>
    </section>
  );
}
