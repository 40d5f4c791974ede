import { TriangleAlert } from "lucide-react";
import { count } from "../../lib/format";
import { TextList } from "../../ui/TextList";

export function Warnings({ warnings, open }: { warnings: string[]; open: boolean }) {
  if (warnings.length === 0) return null;
  return (
    <details className="callout warning warnings" open={open}>
      <summary>
        <TriangleAlert /> {count(warnings.length, "warning")}
      </summary>
      <TextList items={warnings} />
    </details>
  );
}
