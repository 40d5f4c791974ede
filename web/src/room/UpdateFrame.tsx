import "./update.css";
import { type ReactNode, useEffect, useRef } from "react";
import { useModel } from "../lib/model";
import { useWorkspace } from "./context";

interface Props {
  label: string;
  title: string;
  actions: ReactNode;
  children: ReactNode;
}

/** The pane of a change that awaits approval. */
export function UpdateFrame({ label, title, actions, children }: Props) {
  const busy = useModel(useWorkspace().updates, (state) => state.busy !== undefined);
  const pane = useRef<HTMLElement>(null);
  useEffect(() => pane.current?.focus(), []);
  return (
    <section ref={pane} tabIndex={-1} className="update" aria-label={label} aria-busy={busy}>
      <header className="pane-header row">
        <h2 className="grow" title={title}>
          {title}
        </h2>
        <span className="badge accent">Preview</span>
      </header>
      <div className="update-body stack" tabIndex={0}>
        {children}
      </div>
      <footer className="row end">{actions}</footer>
    </section>
  );
}
