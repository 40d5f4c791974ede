import { Workflow } from "lucide-react";
import { useEditable } from "../room/context";

export function EmptyCanvas() {
  const editable = useEditable();
  return (
    <div className="empty-canvas">
      <Workflow />
      <h2>Nothing is drawn yet</h2>
      {editable && (
        <p className="muted">
          Plans appear here before you approve them. You can also double-click to add a component, or drop a
          file or a repository’s folder.
        </p>
      )}
    </div>
  );
}
