import { explain } from "../lib/notices";

/** Stands in for a part of the page that did not load. */
export function Failure({ error, onRetry }: { error: unknown; onRetry: () => void }) {
  return (
    <div className="callout danger row" role="alert">
      <p className="grow">{explain(error)}</p>
      <button className="button small" onClick={onRetry}>
        Try again
      </button>
    </div>
  );
}
