import type { Diagram } from "../../room/state/diagram";
import { isComponent } from "../../views/state/summary";
import type { Commands } from "../commands";

/** A command, or the row of buttons that align and distribute. */
export type Entry = keyof Commands | "arrange";

const CLIPBOARD = ["cut", "copy", "paste", "duplicate"] as const;

/** The menu for a selection, in sections. */
export function menuFor({ nodes, edges, groups }: Diagram): { label: string; sections: Entry[][] } {
  const [node] = nodes;
  const shapes = nodes.length + groups.length;
  if (shapes + edges.length === 0)
    return {
      label: "Canvas",
      sections: [
        ["paste", "component", "note"],
        ["selectAll", "tidy", "fit"],
      ],
    };
  if (shapes === 0)
    return {
      label: "Connection",
      sections: [edges.length === 1 ? ["rename", "reverse", "details", "comment"] : ["reverse"], ["remove"]],
    };
  if (shapes + edges.length > 1) {
    const grouping: Entry[] = groups.length > 0 ? ["group", "ungroup"] : ["group"];
    return {
      label: "Selection",
      sections: [[...CLIPBOARD], shapes > 1 ? ["arrange"] : [], grouping, ["remove"]],
    };
  }
  if (!node) {
    const sections: Entry[][] = [
      [...CLIPBOARD],
      ["component", "note"],
      ["rename", "details", "comment", "focus", "collapse"],
      ["ungroup", "removeAll"],
    ];
    return { label: "Group", sections };
  }
  const focus: Entry[] = isComponent(node) ? ["focus"] : [];
  return {
    label: isComponent(node) ? "Component" : "Note",
    sections: [[...CLIPBOARD], ["rename", "details", "comment", ...focus, "group"], ["remove"]],
  };
}
