import { Fragment } from "react";
import { Evidence, type Origin } from "../../api/types";
import { place } from "../../lib/format";

/** Where a scan or an import found an element, if one did. */
export function OriginNote({ origin }: { origin?: Origin }) {
  if (!origin) return null;
  const { source, file, line, key, evidence, handDrawn } = origin;
  const facts = [
    ["File", place(file, line)],
    ["Evidence", evidence === Evidence.WEAK ? "Weak: suggested, not stated" : "Direct: the file states it"],
    ["Source", [source, key, handDrawn && "first drawn by hand"].filter(Boolean).join(" · ")],
  ];
  return (
    <div className="origin" role="group" aria-label="Origin">
      <dl>
        {facts
          .filter(([, value]) => value)
          .map(([name, value]) => (
            <Fragment key={name}>
              <dt className="muted">{name}</dt>
              <dd className="prose">{value && breakAtSlashes(value)}</dd>
            </Fragment>
          ))}
      </dl>
    </div>
  );
}

function breakAtSlashes(text: string) {
  return text.split(/(?<=\/)/).map((part, index) => (
    <Fragment key={index}>
      {part}
      <wbr />
    </Fragment>
  ));
}
