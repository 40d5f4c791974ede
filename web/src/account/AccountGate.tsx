import "./account.css";
import type { ReactNode } from "react";
import { credentials } from "../api/credentials";
import { getInfo } from "../api/sessions";
import { drafts } from "../lib/drafts";
import { useModel } from "../lib/model";
import { explain } from "../lib/notices";
import { useLoad } from "../lib/useLoad";
import { outboxes } from "../room/state/outbox/outboxes";
import { LoadingPage, MessagePage } from "../ui/pages";
import { InfoContext } from "./context";
import { SignInPage } from "./SignInPage";

/** Shows the app once the server knows the user, and asks for a token whenever it does not. */
export function AccountGate({ children }: { children: ReactNode }) {
  const { token, refused } = useModel(credentials, (state) => state);
  if (refused) return <SignInPage tokenRefused={token !== ""} />;
  return <Identified key={token}>{children}</Identified>;
}

async function identify() {
  const { token } = credentials.state;
  const info = await getInfo();
  outboxes.resume(info.user, token);
  drafts.belongTo(info.user);
  return info;
}

function Identified({ children }: { children: ReactNode }) {
  const info = useLoad(identify);
  if (info.value) return <InfoContext value={info.value}>{children}</InfoContext>;
  if (!info.error) return <LoadingPage />;
  return (
    <MessagePage title="Charrette is not answering" text={explain(info.error)}>
      <button className="button primary" onClick={info.reload}>
        Try again
      </button>
    </MessagePage>
  );
}
