import { Layers, Presentation, Search } from "lucide-react";
import type { Commands } from "../canvas/commands";
import { keyName } from "../canvas/keys";
import { useModel } from "../lib/model";
import { useWorkspace } from "../room/context";

/** Find, views and present, which viewers have too. */
export function ExploreToolbar({ commands }: { commands: Commands }) {
  const { room, panes } = useWorkspace();
  const blank = useModel(room, (state) => (state.past ?? state.diagram).nodes.length === 0);
  const viewsOpen = useModel(panes, (state) => state.viewsOpen);
  if (blank) return null;
  const props = (name: "find" | "views" | "present") => ({
    title: `${commands[name].label} (${keyName(commands[name])})`,
    onClick: commands[name].run,
  });
  return (
    <div className="toolbar explore floating" role="group" aria-label="Explore">
      <button className="button quiet small" {...props("find")}>
        <Search /> <span className="bar-text">Find</span>
      </button>
      <button className="button quiet small views-button" aria-expanded={viewsOpen} {...props("views")}>
        <Layers /> Views
      </button>
      <button className="button quiet small" {...props("present")}>
        <Presentation /> <span className="bar-text">Present</span>
      </button>
    </div>
  );
}
