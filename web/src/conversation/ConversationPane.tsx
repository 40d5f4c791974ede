import "./conversation.css";
import { ClipboardList, MessagesSquare, SquarePen } from "lucide-react";
import { useState } from "react";
import { DesignerNotice } from "../account/DesignerNotice";
import { useModel } from "../lib/model";
import { useWorkspace } from "../room/context";
import { IconButton } from "../ui/IconButton";
import { BriefView } from "./BriefView";
import { CodingAgentNotice } from "./CodingAgentNotice";
import { Composer } from "./Composer";
import { SessionList } from "./SessionList";
import { conversationTitle } from "./state/thread";
import { Thread } from "./Thread";
import { useFocusAfterSend } from "./useFocusAfterSend";

type Drawer = "brief" | "sessions";

export function ConversationPane() {
  const { conversation } = useWorkspace();
  const session = useModel(conversation, (state) => state.session);
  useFocusAfterSend(conversation);
  const [drawer, setDrawer] = useState<Drawer>();
  const toggle = (which: Drawer) => ({
    "aria-expanded": drawer === which,
    onClick: () => setDrawer(drawer === which ? undefined : which),
  });
  const open = (id?: string) => {
    setDrawer(undefined);
    void conversation.open(id);
  };
  return (
    <section className="conversation" aria-label="Conversation">
      <header className="pane-header row">
        <h2 className="grow">{conversationTitle(session)}</h2>
        <button className="button quiet small" {...toggle("brief")}>
          <ClipboardList /> Brief
        </button>
        <IconButton icon={MessagesSquare} label="Earlier conversations" {...toggle("sessions")} />
        <IconButton icon={SquarePen} label="New conversation" disabled={!session} onClick={() => open()} />
      </header>
      {drawer && (
        <section
          className="drawer"
          tabIndex={0}
          aria-label={drawer === "brief" ? "Brief" : "Earlier conversations"}
        >
          {drawer === "brief" ? <BriefView brief={session?.brief} /> : <SessionList onOpen={open} />}
        </section>
      )}
      <Thread key={session?.id} />
      <footer>
        <CodingAgentNotice />
        <DesignerNotice />
        <Composer />
      </footer>
    </section>
  );
}
