import "./home.css";
import { FileUp, Plus } from "lucide-react";
import { useState } from "react";
import { useLocation } from "wouter";
import { AccountMenu } from "../account/AccountMenu";
import { DesignerNotice } from "../account/DesignerNotice";
import { FileDrop, IMPORT_FORMATS } from "../import/FileDrop";
import { chooseFiles, ImportMenu } from "../import/ImportMenu";
import type { Entry } from "../import/state/entries";
import { nameOf } from "../import/state/upload";
import { notices } from "../lib/notices";
import { Mark } from "../ui/pages";
import { ThemeMenu } from "../ui/ThemeMenu";
import { savedPosition } from "./listPosition";
import { PromptBox } from "./PromptBox";
import { RoomList } from "./RoomList";
import { startBlank, startFromFiles, startFromTemplate } from "./startRoom";
import { TemplateGallery } from "./TemplateGallery";

export function HomePage() {
  const [, navigate] = useLocation();
  const [starting, setStarting] = useState(false);
  const start = (create: () => Promise<string | undefined>, failure = "The room could not be created.") => {
    if (starting) return;
    setStarting(true);
    void notices.attempt(failure, create).then((id) => (id ? navigate(`/rooms/${id}`) : setStarting(false)));
  };
  const importFiles = (entries: Entry[]) =>
    start(() => startFromFiles(entries), `${nameOf(entries)} could not be imported.`);

  return (
    <div className="home" aria-busy={starting}>
      <title>Charrette</title>
      <header className="row">
        <span className="brand grow">
          <Mark /> Charrette
        </span>
        <ImportMenu onChoose={importFiles} />
        <button className="button quiet" onClick={() => start(startBlank)}>
          <Plus /> <span className="wide-label">Blank canvas</span>
        </button>
        <ThemeMenu />
        <AccountMenu />
      </header>
      <main>
        <section className="hero">
          <h1>What are you building?</h1>
          <p className="lede">
            Describe a system. Charrette asks what it must know, proposes a plan, and draws it on a canvas
            that your team shares.
          </p>
          <PromptBox busy={starting} autoFocus={!savedPosition()} onStart={start} />
          <DesignerNotice />
        </section>
        <RoomList />
        <TemplateGallery onChoose={(template) => start(() => startFromTemplate(template))} />
        <button className="import-zone" onClick={() => chooseFiles(importFiles)}>
          <FileUp />
          <strong>Already have a system? Drop its files, or its repository’s folder, on this page.</strong>
          <span className="muted">{IMPORT_FORMATS}</span>
        </button>
      </main>
      <FileDrop hint="Drop to import into a new room" onDrop={importFiles} />
    </div>
  );
}
