import "./document.css";
import { create } from "@bufbuild/protobuf";
import { BookOpenText, Maximize2, Minimize2, Plus, X } from "lucide-react";
import { useEffect, useId, useMemo, useRef } from "react";
import { DecisionRecordSchema, DecisionStatus, FlowSchema, SectionSchema } from "../api/types";
import { newId } from "../lib/id";
import { useModel } from "../lib/model";
import { useEditable, useShownPreview, useWorkspace } from "../room/context";
import { mayEdit } from "../room/state/diagram";
import { IconButton } from "../ui/IconButton";
import { Menu } from "../ui/Menu";
import { Section } from "../ui/Section";
import { DecisionEntry, FlowEntry, SectionEntry } from "./entries";
import { directory } from "./state/steps";
import { useOutline } from "./useOutline";

/** The room's sections, flows and decisions. */
export function DocumentPane({ onClose }: { onClose: () => void }) {
  const { room, doc, panes } = useWorkspace();
  const editable = useEditable();
  const wide = useModel(panes, (state) => state.documentWide);
  const editor = useModel(room, (state) => mayEdit(state.room));
  const pastVersion = useModel(room, (state) => state.past?.version);
  useEffect(() => () => doc.pointAt(undefined), [doc]);
  const additions = [
    { label: "Section", run: () => doc.edit(create(SectionSchema, { id: newId() })) },
    { label: "Flow", run: () => doc.edit(create(FlowSchema, { id: newId() })) },
    {
      label: "Decision",
      run: () => doc.edit(create(DecisionRecordSchema, { id: newId(), status: DecisionStatus.ACCEPTED })),
    },
  ];
  return (
    <section className={wide ? "document wide" : "document"} aria-label="Document">
      <header className="pane-header row">
        <h2 className="grow">Document</h2>
        {pastVersion !== undefined && <span className="badge">Version {pastVersion.toString()}</span>}
        {editable && <Menu icon={Plus} label="Add" items={additions} />}
        <IconButton
          icon={wide ? Minimize2 : Maximize2}
          className="wide-only"
          label={wide ? "Narrow the document" : "Widen the document"}
          onClick={() => panes.toggleDocumentWidth()}
        />
        <IconButton icon={X} className="wide-only" label="Close the document" onClick={onClose} />
      </header>
      <Contents />
      {!editor && (
        <p className="callout viewer-note">
          You can view, export and comment on this room. To change it, ask its owner to make you an editor.
        </p>
      )}
    </section>
  );
}

function Contents() {
  const { sections, flows, accepted, superseded } = useOutline();
  const diagram = useModel(useWorkspace().room, (state) => state.past ?? state.diagram);
  const preview = useShownPreview();
  const now = useMemo(() => directory(diagram), [diagram]);
  const planned = useMemo(() => directory(diagram, preview), [diagram, preview]);
  const decisions = [...accepted, ...superseded].map(({ part }) => part);
  const anchor = useId();
  const body = useRef<HTMLDivElement>(null);
  const planId = preview?.planId;
  useEffect(() => {
    // A plan's first change may be far down. An open form stays where the user has it.
    if (planId && !body.current?.querySelector("form"))
      body.current
        ?.querySelector(".part:is(.added, .changed, .removed)")
        ?.scrollIntoView({ block: "nearest" });
  }, [planId]);
  const chapters = [
    { name: "Sections", size: sections.length },
    { name: "Flows", size: flows.length },
    { name: "Decisions", size: accepted.length },
  ].filter(({ size }) => size > 0);
  const decisionEntries = (entries: typeof accepted) =>
    entries.map((entry) => (
      <DecisionEntry key={entry.part.id} entry={entry} all={decisions} names={planned.names} />
    ));

  return (
    <>
      {chapters.length > 1 && (
        <nav className="chapters" aria-label="Contents">
          {chapters.map(({ name, size }) => (
            <button
              key={name}
              className="button quiet small"
              onClick={() => document.getElementById(anchor + name)?.scrollIntoView()}
            >
              {name} <span className="muted">{size}</span>
            </button>
          ))}
        </nav>
      )}
      <div ref={body} className="document-body" tabIndex={0}>
        {sections.length + flows.length + decisions.length === 0 && <EmptyDocument />}
        {sections.length > 0 && (
          <div id={`${anchor}Sections`} className="chapter sections">
            {sections.map((entry) => (
              <SectionEntry key={entry.part.id} entry={entry} />
            ))}
          </div>
        )}
        {flows.length > 0 && (
          <div id={`${anchor}Flows`} className="chapter">
            <h3>Flows</h3>
            {flows.map((entry) => (
              <FlowEntry key={entry.part.id} entry={entry} now={now} planned={planned} />
            ))}
          </div>
        )}
        {decisions.length > 0 && (
          <div id={`${anchor}Decisions`} className="chapter">
            <h3>Decisions</h3>
            {decisionEntries(accepted)}
            <Section title="Superseded" size={superseded.length}>
              <div className="stack superseded">{decisionEntries(superseded)}</div>
            </Section>
          </div>
        )}
      </div>
    </>
  );
}

function EmptyDocument() {
  const editable = useEditable();
  return (
    <div className="empty-document">
      <BookOpenText />
      <h3>Nothing is written yet</h3>
      <p className="muted">
        {editable
          ? "Plans put the design’s overview, flows and decisions here. To write your own, choose Add."
          : "The design’s overview, flows and decisions will appear here."}
      </p>
    </div>
  );
}
