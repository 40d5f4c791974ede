import { useModel } from "../lib/model";
import { useWorkspace } from "../room/context";
import { Reasoning } from "./cards/Reasoning";

/** What a viewer gets in place of a conversation: the reasoning behind what was drawn. */
export function ViewerPane() {
  const records = useModel(useWorkspace().room, (state) => state.room?.records);
  return (
    <section className="conversation" aria-label="Design notes">
      <header className="pane-header row">
        <h2>Design notes</h2>
      </header>
      <div className="thread" tabIndex={0}>
        <div className="thread-items">
          <p className="callout">
            You can view and export this room. To change it, ask its owner to make you an editor.
          </p>
          {records?.map((record) => (
            <article key={record.planId} className="card">
              <p className="prose">{record.summary}</p>
              <div>
                <Reasoning {...record} />
              </div>
            </article>
          ))}
        </div>
      </div>
    </section>
  );
}
