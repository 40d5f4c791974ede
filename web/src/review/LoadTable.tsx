import { Fragment } from "react";
import type { Flow, Review } from "../api/types";
import { byteSize, rate } from "../lib/format";
import { useModel } from "../lib/model";
import { useEditable, useWorkspace } from "../room/context";
import { useLabels } from "./hooks";

/** Each component's requests and growth, with the sums behind them. */
export function LoadTable({ review: { loads, unratedFlows } }: { review: Review }) {
  const labels = useLabels();
  const flows = useModel(useWorkspace().room, (state) => (state.past ?? state.room)?.flows) ?? [];
  const unrated = flows.filter(({ id }) => unratedFlows.includes(id));
  return (
    <>
      {loads.length === 0 ? (
        <p className="muted">
          Load is added up from the flows, and{" "}
          {flows.length === 0 ? "this room has none" : "none with steps has a rate"} yet. In the document,
          give a flow its rate a second, and its steps the bytes that they store. Or tell the agent your
          traffic, as in “500 orders a second”.
        </p>
      ) : (
        <table className="loads" aria-label="Load and growth">
          <thead>
            <tr>
              <th scope="col">Component</th>
              <th scope="col">Requests</th>
              <th scope="col">A day</th>
              <th scope="col">A year</th>
            </tr>
          </thead>
          <tbody>
            {loads.map((load) => (
              <Fragment key={load.id}>
                <tr>
                  <th scope="row">{labels.get(load.id)}</th>
                  <td>{rate(load.perSecond)}</td>
                  <td>{growth(load.bytesPerDay)}</td>
                  <td>{growth(load.bytesPerYear)}</td>
                </tr>
                <tr className="arithmetic">
                  <td colSpan={4}>
                    <p>Requests: {load.arithmetic}</p>
                    {load.growthArithmetic && <p>Growth: {load.growthArithmetic}</p>}
                  </td>
                </tr>
              </Fragment>
            ))}
          </tbody>
        </table>
      )}
      {unrated.length > 0 && <UnratedFlows flows={unrated} />}
    </>
  );
}

function growth(bytes: number): string {
  return bytes > 0 ? `+${byteSize(bytes)}` : "–";
}

function UnratedFlows({ flows }: { flows: Flow[] }) {
  const { doc, panes } = useWorkspace();
  const editable = useEditable();
  const edit = (flow: Flow) => {
    panes.bringForward("document");
    if (!doc.state.drafts.has(flow.id)) doc.edit(flow);
  };
  return (
    <>
      <h4 className="eyebrow">Not counted, for lack of a rate</h4>
      <ul className="stack">
        {flows.map((flow) => (
          <li key={flow.id} className="row">
            <span className="grow">{flow.title}</span>
            {editable && (
              <button
                className="button small"
                aria-label={`Set a rate for ${flow.title}`}
                onClick={() => edit(flow)}
              >
                Set a rate
              </button>
            )}
          </li>
        ))}
      </ul>
    </>
  );
}
