import { SeverityIcon } from "./SeverityIcon";
import { type Annotation, FATES } from "./state/annotations";

/** The review's marks on a node or a frame, whose own name says the same to screen readers. */
export function Annotations({ annotation: { findings, load, fate } }: { annotation: Annotation }) {
  return (
    <>
      {findings && (
        <span
          className="annotation findings"
          data-severity={findings.worst}
          title={findings.text}
          aria-hidden
        >
          <SeverityIcon severity={findings.worst} />
          {findings.size > 1 && findings.size}
        </span>
      )}
      {load && (
        <span className="annotation load" aria-hidden>
          {load}
        </span>
      )}
      {fate && (
        <span className="annotation fate" aria-hidden>
          {FATES[fate]}
        </span>
      )}
    </>
  );
}
