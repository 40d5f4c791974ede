import { useCallback } from "react";
import { compareVersions, exportChanges, getChange } from "../api/rooms";
import type { Change } from "../api/types";
import { Warnings } from "../conversation/cards/Warnings";
import { allWarnings } from "../import/state/send";
import type { Theme } from "../lib/theme";
import { useLoad } from "../lib/useLoad";
import { Dialog } from "../ui/Dialog";
import { Failure } from "../ui/Failure";
import { Picture } from "../ui/Picture";
import { TextList } from "../ui/TextList";
import { ChangeList } from "./ChangeList";
import { useWorkspace } from "./context";
import { headline, viewRemarks } from "./state/changes";

/** One change of the history, as a list and as a marked picture. */
export function ChangeDialog({ entry, onClose }: { entry: Change; onClose: () => void }) {
  const { version } = entry;
  const { id } = useWorkspace().room;
  const { value, error, reload } = useLoad(useCallback(() => loadChange(id, version), [id, version]));
  const picture = useCallback((theme: Theme) => exportChanges(id, version, theme), [id, version]);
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
        <Picture
          load={picture}
          alt="The design, with additions, removals and changes marked"
          fileName={`changes-${version}.svg`}
        />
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
