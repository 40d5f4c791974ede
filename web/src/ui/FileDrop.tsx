import { FileUp } from "lucide-react";
import { useEffect, useEffectEvent, useState } from "react";

export const IMPORT_FORMATS =
  "Mermaid, Docker Compose, Kubernetes, OpenTelemetry traces, draw.io, React Flow or Charrette JSON";

/** Takes a file that is dropped anywhere on the page. */
export function FileDrop({ hint, onFile }: { hint: string; onFile: (file: File) => void }) {
  const [hovering, setHovering] = useState(false);
  const onDrag = useEffectEvent((event: DragEvent) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    setHovering(event.type === "dragover" || (event.type === "dragleave" && event.relatedTarget !== null));
    const file = event.dataTransfer.files[0];
    if (event.type === "drop" && file) onFile(file);
  });
  useEffect(() => {
    const gone = new AbortController();
    for (const type of ["dragover", "dragleave", "drop"] as const) {
      window.addEventListener(type, (event) => onDrag(event), { signal: gone.signal });
    }
    return () => gone.abort();
  }, []);

  if (!hovering) return null;
  return (
    <div className="file-drop">
      <FileUp />
      <h2>{hint}</h2>
      <p className="muted">{IMPORT_FORMATS}</p>
    </div>
  );
}

/** Opens the browser's file chooser. */
export function chooseFile(onFile: (file: File) => void): void {
  const input = Object.assign(document.createElement("input"), { type: "file" });
  input.addEventListener("change", () => {
    if (input.files?.[0]) onFile(input.files[0]);
  });
  input.click();
}
