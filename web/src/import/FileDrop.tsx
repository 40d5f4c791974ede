import { FileUp } from "lucide-react";
import { useEffect, useEffectEvent, useState } from "react";
import { droppedEntries, type Entry } from "./state/entries";

export const IMPORT_FORMATS =
  "Docker Compose, Kubernetes, Terraform or OpenTelemetry traces; Mermaid, draw.io (also as PNG or SVG), React Flow, Liveblocks or Charrette JSON";

/** Takes files and folders that are dropped anywhere on the page. */
export function FileDrop({ hint, onDrop }: { hint: string; onDrop: (entries: Entry[]) => void }) {
  const [hovering, setHovering] = useState(false);
  const onDrag = useEffectEvent((event: DragEvent) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    setHovering(event.type === "dragover" || (event.type === "dragleave" && event.relatedTarget !== null));
    const entries = event.type === "drop" ? droppedEntries(event.dataTransfer) : [];
    if (entries.length > 0) onDrop(entries);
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
