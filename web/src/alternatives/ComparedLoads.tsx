import type { Load } from "../api/types";
import { byteSize, rate } from "../lib/format";
import { roomTitle } from "../room/state/diagram";
import { type Comparison, pairLoads } from "./state/comparison";

/** Each component's requests and growth in the two designs. Those that differ stand out. */
export function ComparedLoads({ sides }: Pick<Comparison, "sides">) {
  const rows = pairLoads(sides);
  if (rows.length === 0)
    return <p className="muted">Neither design has a flow with a rate, so there are no loads.</p>;
  return (
    <table className="loads" aria-labelledby="loads">
      <thead>
        <tr>
          <th scope="col">Component</th>
          {sides.map(({ room }, index) => (
            <th key={index} scope="col">
              {roomTitle(room)}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.map(({ key, name, loads }) => {
          const [before, after] = loads.map(describe);
          return (
            <tr key={key} data-differs={before !== after}>
              <th scope="row">{name}</th>
              <td title={loads[0]?.arithmetic}>{before}</td>
              <td title={loads[1]?.arithmetic}>{after}</td>
            </tr>
          );
        })}
      </tbody>
    </table>
  );
}

function describe(load: Load | undefined): string {
  if (!load) return "–";
  return rate(load.perSecond) + (load.bytesPerYear > 0 ? `, +${byteSize(load.bytesPerYear)} a year` : "");
}
