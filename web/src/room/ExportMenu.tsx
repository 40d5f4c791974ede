import { Download } from "lucide-react";
import { useState } from "react";
import { exportRoom, type ViewQuery } from "../api/rooms";
import type { Flow } from "../api/types";
import { allParts } from "../document/state/parts";
import { count } from "../lib/format";
import { useModel } from "../lib/model";
import { notices } from "../lib/notices";
import { type Theme, useTheme } from "../lib/theme";
import { Dialog } from "../ui/Dialog";
import { Menu } from "../ui/Menu";
import { useShownRoom } from "../views/hooks";
import { isWhole, toQuery } from "../views/state/spec";
import { nameOf } from "../views/state/summary";
import { useWorkspace } from "./context";
import type { RoomModel } from "./state/RoomModel";

interface Format {
  format: string;
  label: string;
  extension: string;
}

const SEQUENCE: Format = { format: "sequence", label: "Sequence diagram", extension: ".mmd" };
const FORMATS: Format[] = [
  { format: "png", label: "PNG image", extension: ".png" },
  { format: "svg", label: "SVG image", extension: ".svg" },
  { format: "markdown", label: "Design document", extension: ".md" },
  { format: "adr", label: "Decision records", extension: ".adr.md" },
  SEQUENCE,
  { format: "mermaid", label: "Mermaid", extension: ".mmd" },
  { format: "drawio", label: "draw.io", extension: ".drawio" },
  { format: "excalidraw", label: "Excalidraw", extension: ".excalidraw" },
  { format: "reactflow", label: "React Flow", extension: ".reactflow.json" },
  { format: "liveblocks", label: "Liveblocks", extension: ".liveblocks.json" },
  { format: "json", label: "Charrette JSON", extension: ".json" },
];

const PLAN_LEFT_OUT = "The plan that is waiting is left out until you draw it.";
const NOT_DRAWN = "There is nothing to export yet. Draw the plan first: it is only a preview.";

/** Long enough for any browser to have begun saving. */
const DOWNLOAD_KEPT_MS = 60_000;

export function ExportMenu() {
  const { room, views, conversation } = useWorkspace();
  const shown = useShownRoom();
  const { flows } = shown;
  const state = useModel(views, (state) => state);
  const { subject } = state.spec;
  const view = isWhole(state.spec) ? undefined : { title: nameOf(state, shown), query: toQuery(state.spec) };
  const flow = flows.find(({ id }) => flows.length === 1 || (subject?.case === "flow" && subject.id === id));
  const theme = useTheme();
  const [choosing, setChoosing] = useState(false);
  const planWaits = useModel(conversation, ({ session }) => session?.undrawnPlan !== undefined);
  const empty = shown.nodes.length + shown.groups.length + allParts(shown).length === 0;
  const save = async (format: Format, part?: TitledView) => {
    const warnings = await download(room, theme, format, part);
    if (warnings && planWaits) warnings.unshift(PLAN_LEFT_OUT);
    if (warnings?.length) notices.tell("The file does not show everything.", warnings);
  };
  const items = FORMATS.map((format) => ({
    label: format.label,
    hint: format.extension,
    run: () => {
      if (empty) notices.tell(planWaits ? NOT_DRAWN : "There is nothing to export yet.");
      else if (format !== SEQUENCE) void save(format, view);
      else if (flow) void save(format, viewOf(flow));
      else setChoosing(true);
    },
  }));
  return (
    <>
      <Menu
        icon={Download}
        label="Export"
        note={
          [view && `Exports the view on show: ${view.title}`, planWaits && PLAN_LEFT_OUT]
            .filter(Boolean)
            .join(". ") || undefined
        }
        items={items}
      />
      {choosing && (
        <Dialog title="Export a sequence diagram" onClose={() => setChoosing(false)}>
          <p>
            {flows.length > 0
              ? "Which flow should it show?"
              : "It shows a flow, and the document has none yet."}
          </p>
          <form method="dialog" className="choices">
            {flows.map((flow) => (
              <button key={flow.id} className="list-row" onClick={() => void save(SEQUENCE, viewOf(flow))}>
                <strong>{flow.title}</strong>{" "}
                <span className="muted">{count(flow.steps.length, "step")}</span>
              </button>
            ))}
          </form>
        </Dialog>
      )}
    </>
  );
}

interface TitledView {
  title: string;
  query: ViewQuery;
}

function viewOf({ title }: Flow): TitledView {
  return { title, query: { view: `flow:${title}` } };
}

/** Saves the version on show, or a view of it, in the theme on show. Resolves to its warnings, if it is saved. */
function download(
  { id, state }: RoomModel,
  theme: Theme,
  { format, extension }: Format,
  view?: TitledView,
): Promise<string[] | undefined> {
  return notices.attempt("The room could not be exported.", async () => {
    const query = { ...view?.query, version: state.past?.version, theme };
    const { file, warnings } = await exportRoom(id, format, query);
    const href = URL.createObjectURL(file);
    const name =
      `${state.room?.title ?? ""} ${view?.title ?? ""}`
        .toLowerCase()
        .match(/[\p{L}\p{M}\p{N}]+/gu)
        ?.join("-") ?? "diagram";
    Object.assign(document.createElement("a"), { href, download: name + extension }).click();
    setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_KEPT_MS);
    return warnings;
  });
}
