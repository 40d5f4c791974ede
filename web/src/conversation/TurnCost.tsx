import { count, duration } from "../lib/format";
import { useModel } from "../lib/model";
import { useWorkspace } from "../room/context";

/** The time and tokens that a turn took, step by step. */
export function TurnCost({ turnId }: { turnId: string }) {
  const turn = useModel(useWorkspace().conversation, (state) => state.turns.get(turnId));
  if (!turn?.steps.length) return null;
  const time = turn.steps.reduce((sum, step) => sum + step.durationMs, 0);
  const tokens = turn.steps.reduce((sum, step) => sum + step.inputTokens + step.outputTokens, 0);
  return (
    <details className="cost">
      <summary>
        {duration(time)} · {tokens > 0 ? count(tokens, "token") : count(turn.steps.length, "step")}
      </summary>
      <table>
        <thead>
          <tr>
            <th>Step</th>
            <th>Model</th>
            <th>Time</th>
            <th>Tokens in</th>
            <th>Out</th>
          </tr>
        </thead>
        <tbody>
          {turn.steps.map((step, index) => (
            <tr key={index}>
              <td>
                {step.name}
                {step.attempts > 1 && ` ×${step.attempts}`}
              </td>
              <td>{step.model}</td>
              <td>{duration(step.durationMs)}</td>
              <td>{step.inputTokens.toLocaleString("en")}</td>
              <td>{step.outputTokens.toLocaleString("en")}</td>
            </tr>
          ))}
        </tbody>
      </table>
      {turn.traceId && (
        <p>
          Trace <code>{turn.traceId}</code>
        </p>
      )}
    </details>
  );
}
