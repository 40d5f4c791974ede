import {
  BookOpenText,
  ClipboardCheck,
  GitBranch,
  History,
  MessageCircle,
  MessageSquare,
  UsersRound,
} from "lucide-react";
import { useState } from "react";
import { Link } from "wouter";
import { AlternativesDialog } from "../alternatives/AlternativesDialog";
import { CommentCount } from "../comments/CommentCount";
import { useModel } from "../lib/model";
import { ReviewCount } from "../review/ReviewCount";
import { Mark } from "../ui/pages";
import { useWorkspace } from "./context";
import { ExportMenu } from "./ExportMenu";
import { PeerAvatars } from "./PeerAvatars";
import { RoomMenu } from "./RoomMenu";
import { SaveStatus } from "./SaveStatus";
import { ShareDialog } from "./ShareDialog";
import { mayEdit, roomTitle } from "./state/diagram";
import { TitleField } from "./TitleField";
import type { OpenPanes } from "./useOpenPanes";

export function RoomHeader({ open }: { open: OpenPanes }) {
  const { room, panes } = useWorkspace();
  const title = useModel(room, (state) => roomTitle(state.predicted ?? { title: "" }));
  const editor = useModel(room, (state) => mayEdit(state.room));
  const [dialog, setDialog] = useState<"share" | "alternatives">();
  const close = () => setDialog(undefined);
  const updating = open.update !== undefined;
  return (
    <header className="room-header row">
      <title>{`${title} · Charrette`}</title>
      <Link href="/" className="home-link" aria-label="All rooms" title="All rooms">
        <Mark />
      </Link>
      <h1 className={editor ? "visually-hidden" : "room-title"}>{title}</h1>
      {editor && <TitleField title={title} />}
      <span className="room-status">
        <span role="status">{!editor && <span className="badge">View only</span>}</span>
        <SaveStatus />
      </span>
      <PeerAvatars />
      {editor && (
        <button
          className="button quiet wide-only"
          title="Conversation"
          aria-expanded={open.conversation}
          onClick={() =>
            open.conversation ? panes.hideConversation() : panes.showConversation(!open.bothSides)
          }
        >
          <MessageSquare /> <span className="pane-label">Conversation</span>
        </button>
      )}
      <button
        className="button quiet wide-only"
        title="Document"
        disabled={updating}
        aria-expanded={open.document}
        onClick={() => (open.document ? panes.closeDocument() : panes.bringForward("document"))}
      >
        <BookOpenText /> <span className="pane-label">Document</span>
      </button>
      <button
        className="button quiet wide-only"
        disabled={updating}
        aria-expanded={open.aside === "review"}
        onClick={() => (open.aside === "review" ? panes.closeAside() : panes.bringForward("review"))}
      >
        <ClipboardCheck /> Review <ReviewCount />
      </button>
      <button
        className="button quiet wide-only"
        title="Comments"
        disabled={updating}
        aria-expanded={open.aside === "comments"}
        onClick={() => (open.aside === "comments" ? panes.closeAside() : panes.bringForward("comments"))}
      >
        <MessageCircle /> <span className="wide-label">Comments</span> <CommentCount />
      </button>
      <button
        className="button quiet"
        title="History"
        disabled={updating}
        aria-expanded={open.history}
        onClick={() => panes.toggleHistory()}
      >
        <History /> <span className="widest-label">History</span>
      </button>
      <button
        className="button quiet wide-only"
        title="Alternatives"
        onClick={() => setDialog("alternatives")}
      >
        <GitBranch /> <span className="widest-label">Alternatives</span>
      </button>
      <ExportMenu />
      <button className="button" onClick={() => setDialog("share")}>
        <UsersRound /> <span className="wide-label">Share</span>
      </button>
      <RoomMenu onAlternatives={() => setDialog("alternatives")} />
      {dialog === "share" && <ShareDialog onClose={close} />}
      {dialog === "alternatives" && <AlternativesDialog onClose={close} />}
    </header>
  );
}
