import type { Finding } from "../api/types";

export function FindingText({ finding: { message, fix } }: { finding: Finding }) {
  return (
    <>
      <p className="prose">{message}</p>
      <p className="prose muted">
        <strong>Fix:</strong> {fix}
      </p>
    </>
  );
}
