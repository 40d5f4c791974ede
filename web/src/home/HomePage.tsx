import "./home.css";
import { FileUp, Plus } from "lucide-react";
import { useState } from "react";
import { useLocation } from "wouter";
import { AccountMenu } from "../account/AccountMenu";
import { DesignerNotice } from "../account/DesignerNotice";
import { notices } from "../lib/notices";
import { chooseFile, FileDrop, IMPORT_FORMATS } from "../ui/FileDrop";
import { Mark } from "../ui/pages";
import { PromptBox } from "./PromptBox";
import { RoomList } from "./RoomList";
import { startBlank, startFromFile, startFromPrompt, startFromTemplate } from "./startRoom";
import { TemplateGallery } from "./TemplateGallery";

export function HomePage() {
  const [, navigate] = useLocation();
  const [starting, setStarting] = useState(false);
  const start = (create: () => Promise<string>, failure = "The room could not be created.") => {
    if (starting) return;
    setStarting(true);
    create().then(
      (id) => navigate(`/rooms/${id}`),
      (error: unknown) => {
        notices.fail(failure, error);
        setStarting(false);
      },
    );
  };
  const importFile = (file: File) => start(() => startFromFile(file), `${file.name} could not be imported.`);

  return (
    <div className="home" aria-busy={starting}>
      <title>Charrette</title>
      <header className="row">
        <span className="brand grow">
          <Mark /> Charrette
        </span>
        <button className="button quiet" onClick={() => chooseFile(importFile)}>
          <FileUp /> <span className="wide-label">Import a file</span>
        </button>
        <button className="button quiet" onClick={() => start(startBlank)}>
          <Plus /> <span className="wide-label">Blank canvas</span>
        </button>
        <AccountMenu />
      </header>
      <main>
        <section className="hero">
          <h1>What are you building?</h1>
          <p className="lede">
            Describe a system. Charrette asks what it must know, proposes a plan, and draws it on a canvas
            that your team shares.
          </p>
          <PromptBox busy={starting} onSubmit={(text) => start(() => startFromPrompt(text))} />
          <DesignerNotice />
        </section>
        <RoomList />
        <TemplateGallery onChoose={(template) => start(() => startFromTemplate(template))} />
        <button className="import-zone" onClick={() => chooseFile(importFile)}>
          <FileUp />
          <strong>Already have a design? Drop the file anywhere on this page.</strong>
          <span className="muted">{IMPORT_FORMATS}</span>
        </button>
      </main>
      <FileDrop hint="Drop to import into a new room" onFile={importFile} />
    </div>
  );
}
