import { Download } from "lucide-react";
import { useState } from "react";
import { exportRoom } from "../api/rooms";
import type { Flow } from "../api/types";
import { count } from "../lib/format";
import { useModel } from "../lib/model";
import { notices } from "../lib/notices";
import { Dialog } from "../ui/Dialog";
import { Menu } from "../ui/Menu";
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
  { format: "reactflow", label: "React Flow", extension: ".reactflow.json" },
  { format: "json", label: "Charrette JSON", extension: ".json" },
];

/** Long enough for any browser to have begun saving. */
const DOWNLOAD_KEPT_MS = 60_000;

export function ExportMenu() {
  const { room } = useWorkspace();
  const flows = useModel(room, (state) => (state.past ?? state.room)?.flows) ?? [];
  const [choosing, setChoosing] = useState(false);
  const items = FORMATS.map((format) => ({
    label: format.label,
    hint: format.extension,
    run: () => {
      if (format !== SEQUENCE) void download(room, format);
      else if (flows.length === 1) void download(room, format, flows[0]);
      else setChoosing(true);
    },
  }));
  return (
    <>
      <Menu icon={Download} label="Export" items={items} />
      {choosing && (
        <Dialog title="Export a sequence diagram" onClose={() => setChoosing(false)}>
          <p>
            {flows.length > 0
              ? "Which flow should it show?"
              : "It shows a flow, and the document has none yet."}
          </p>
          <form method="dialog" className="flow-choices">
            {flows.map((flow) => (
              <button key={flow.id} className="list-row" onClick={() => void download(room, SEQUENCE, flow)}>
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

/** Saves the version that is on show. */
async function download({ id, state }: RoomModel, { format, extension }: Format, flow?: Flow): Promise<void> {
  try {
    const view = flow && `flow:${flow.title}`;
    const href = URL.createObjectURL(await exportRoom(id, format, state.past?.version, view));
    const name =
      `${state.room?.title ?? ""} ${flow?.title ?? ""}`
        .toLowerCase()
        .match(/[\p{L}\p{M}\p{N}]+/gu)
        ?.join("-") ?? "diagram";
    Object.assign(document.createElement("a"), { href, download: name + extension }).click();
    setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_KEPT_MS);
  } catch (error) {
    notices.fail("The room could not be exported.", error);
  }
}
