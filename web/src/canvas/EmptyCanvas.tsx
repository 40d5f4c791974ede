import { Workflow } from "lucide-react";
import { useEditable } from "../room/context";
import { useInView } from "../views/hooks";

export function EmptyCanvas() {
  const editable = useEditable();
  const inView = useInView();
  return (
    <div className="empty-canvas">
      <Workflow />
      <h2>{inView ? "This view hides everything" : "Nothing is drawn yet"}</h2>
      {editable && !inView && (
        <p className="muted">
          Plans appear here before you approve them. You can also double-click to add a component, or drop a
          file or a repository’s folder.
        </p>
      )}
    </div>
  );
}
