import { Evidence, type Origin } from "../../api/types";

/** Where a scan or an import found an element, if one did. */
export function OriginNote({ origin }: { origin?: Origin }) {
  if (!origin) return null;
  const { source, file, line, key, evidence } = origin;
  const place = file && line > 0 ? `${file}:${line}` : file;
  return (
    <div className="field" role="group" aria-label="Origin">
      Origin
      <p className="origin prose">
        {[source, place, key].filter(Boolean).join(" · ")}
        {evidence === Evidence.WEAK && <span className="muted"> (suggested by the file, not stated)</span>}
      </p>
    </div>
  );
}
