import { Download, ZoomIn, ZoomOut } from "lucide-react";
import { useCallback, useEffect, useRef, useState } from "react";
import { compareVersions, exportChanges, getChange } from "../api/rooms";
import type { Change } from "../api/types";
import { Warnings } from "../conversation/cards/Warnings";
import { allWarnings } from "../import/state/send";
import { useTheme } from "../lib/theme";
import { useLoad } from "../lib/useLoad";
import { Dialog } from "../ui/Dialog";
import { Failure } from "../ui/Failure";
import { TextList } from "../ui/TextList";
import { ChangeList } from "./ChangeList";
import { useWorkspace } from "./context";
import { headline, viewRemarks } from "./state/changes";

/** One change of the history, as a list and as a marked picture. */
export function ChangeDialog({ entry, onClose }: { entry: Change; onClose: () => void }) {
  const { version } = entry;
  const { id } = useWorkspace().room;
  const { value, error, reload } = useLoad(useCallback(() => loadChange(id, version), [id, version]));
  const remarks = value?.remarks ?? [];
  return (
    <Dialog title={`Version ${version}`} className="wide" onClose={onClose}>
      <p className="prose muted">{headline(entry)}</p>
      <Warnings warnings={allWarnings(entry)} open />
      {error !== undefined && <Failure error={error} onRetry={reload} />}
      <div className="change-view">
        <div className="change-view-list" tabIndex={0}>
          {value && <ChangeList changes={value.changes} />}
          <TextList items={remarks} />
          {value?.changes.length === 0 && (
            <p>{remarks.length === 0 && "Only the layout changed. "}The design is the same.</p>
          )}
        </div>
        <Picture version={version} />
      </div>
    </Dialog>
  );
}

async function loadChange(roomId: string, version: bigint) {
  const [{ changes }, change] = await Promise.all([
    compareVersions(roomId, version),
    getChange(roomId, version),
  ]);
  return { changes, remarks: change ? viewRemarks(change) : [] };
}

function Picture({ version }: { version: bigint }) {
  const { id } = useWorkspace().room;
  const theme = useTheme();
  const { value, error, reload } = useLoad(
    useCallback(() => exportChanges(id, version, theme), [id, version, theme]),
  );
  const [fitted, setFitted] = useState(true);
  const image = useRef<HTMLImageElement>(null);
  const link = useRef<HTMLAnchorElement>(null);
  useEffect(() => {
    if (!value || !image.current || !link.current) return;
    const url = URL.createObjectURL(value);
    image.current.src = link.current.href = url;
    return () => URL.revokeObjectURL(url);
  }, [value]);

  if (error !== undefined) return <Failure error={error} onRetry={reload} />;
  if (!value) {
    return (
      <p className="empty appear-late" role="status">
        Drawing…
      </p>
    );
  }
  return (
    <div className="stack">
      <div className="change-picture" data-fitted={fitted} tabIndex={0}>
        <img ref={image} alt="The design, with additions, removals and changes marked" />
      </div>
      <div className="row end">
        <button className="button quiet small" onClick={() => setFitted(!fitted)}>
          {fitted ? <ZoomIn /> : <ZoomOut />} {fitted ? "Actual size" : "Fit"}
        </button>
        <a ref={link} className="button quiet small" download={`changes-${version}.svg`}>
          <Download /> Save the picture
        </a>
      </div>
    </div>
  );
}
