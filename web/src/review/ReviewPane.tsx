import "./review.css";
import { X } from "lucide-react";
import { useId } from "react";
import type { Review } from "../api/types";
import { useModel } from "../lib/model";
import { useShownPreview, useWorkspace } from "../room/context";
import { Failure } from "../ui/Failure";
import { IconButton } from "../ui/IconButton";
import { FindingList } from "./FindingList";
import { LoadTable } from "./LoadTable";
import { Ranking } from "./Ranking";

const CHAPTERS = [
  { name: "Findings", View: FindingList },
  { name: "Load", View: LoadTable },
  { name: "Dependencies", View: Ranking },
];

/** The design's flaws, its load, and what depends on what. */
export function ReviewPane() {
  const { room, review: model, panes } = useWorkspace();
  const review = useModel(model, (state) => state.review);
  const failure = useModel(model, (state) => state.failure);
  const pastVersion = useModel(room, (state) => state.past?.version);
  return (
    <section className="review" aria-label="Review">
      <header className="pane-header row">
        <h2 className="grow">Review</h2>
        {pastVersion !== undefined && <span className="badge">Version {pastVersion.toString()}</span>}
        <IconButton
          icon={X}
          className="wide-only"
          label="Close the review"
          onClick={() => panes.closeAside()}
        />
      </header>
      {review ? (
        <Contents review={review} />
      ) : failure === undefined ? (
        <p className="empty appear-late" role="status">
          Reviewing…
        </p>
      ) : (
        <div className="review-failure stack">
          <p>The review could not be loaded, so no findings or loads are shown.</p>
          <Failure error={failure} onRetry={() => model.retry()} />
        </div>
      )}
    </section>
  );
}

function Contents({ review }: { review: Review }) {
  const anchor = useId();
  const planned = useShownPreview() !== undefined;
  return (
    <>
      <nav className="chapters" aria-label="Contents">
        {CHAPTERS.map(({ name }) => (
          <button
            key={name}
            className="button quiet small"
            onClick={() => document.getElementById(anchor + name)?.scrollIntoView()}
          >
            {name}
          </button>
        ))}
      </nav>
      <div className="document-body" tabIndex={0}>
        {planned && (
          <p className="callout">
            This is the room without the plan. The plan’s card says what it would add or clear.
          </p>
        )}
        {CHAPTERS.map(({ name, View }) => (
          <div key={name} id={anchor + name} className="chapter">
            <h3>{name}</h3>
            <View review={review} />
          </div>
        ))}
      </div>
    </>
  );
}
