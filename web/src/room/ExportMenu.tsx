import { Download } from "lucide-react";
import { exportRoom } from "../api/rooms";
import { notices } from "../lib/notices";
import { Menu } from "../ui/Menu";
import { useWorkspace } from "./context";
import type { RoomModel } from "./state/RoomModel";

const FORMATS = [
  { format: "png", label: "PNG image", extension: ".png" },
  { format: "svg", label: "SVG image", extension: ".svg" },
  { format: "markdown", label: "Design document", extension: ".md" },
  { format: "mermaid", label: "Mermaid", extension: ".mmd" },
  { format: "drawio", label: "draw.io", extension: ".drawio" },
  { format: "reactflow", label: "React Flow", extension: ".reactflow.json" },
  { format: "json", label: "Charrette JSON", extension: ".json" },
];

/** Long enough for any browser to have begun saving. */
const DOWNLOAD_KEPT_MS = 60_000;

export function ExportMenu() {
  const { room } = useWorkspace();
  const items = FORMATS.map(({ format, label, extension }) => ({
    label,
    hint: extension,
    run: () => void download(room, format, extension),
  }));
  return <Menu icon={Download} label="Export" items={items} />;
}

/** Saves the version that is on show. */
async function download({ id, state }: RoomModel, format: string, extension: string): Promise<void> {
  try {
    const href = URL.createObjectURL(await exportRoom(id, format, state.past?.version));
    const name =
      state.room?.title
        .toLowerCase()
        .match(/[\p{L}\p{M}\p{N}]+/gu)
        ?.join("-") ?? "diagram";
    Object.assign(document.createElement("a"), { href, download: name + extension }).click();
    setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_KEPT_MS);
  } catch (error) {
    notices.fail("The room could not be exported.", error);
  }
}
