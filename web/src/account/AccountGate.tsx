import "./account.css";
import type { ReactNode } from "react";
import { credentials } from "../api/credentials";
import { getInfo } from "../api/sessions";
import { pageChooser } from "../import/state/pages";
import { drafts } from "../lib/drafts";
import { useModel } from "../lib/model";
import { explain, notices } from "../lib/notices";
import { useLoad } from "../lib/useLoad";
import { outboxes } from "../room/state/outbox/outboxes";
import { LoadingPage, MessagePage } from "../ui/pages";
import { InfoContext } from "./context";
import { SignInPage } from "./SignInPage";

/** Shows the app once the server knows the user, and asks them to sign in whenever it does not. */
export function AccountGate({ children }: { children: ReactNode }) {
  const { signIn, refusal } = useModel(credentials, (state) => state);
  if (refusal !== undefined) return <SignInPage refusal={refusal} />;
  return <Identified key={signIn}>{children}</Identified>;
}

async function identify() {
  const { signIn } = credentials.state;
  const info = await getInfo();
  // What one user was told or asked is not for the next.
  notices.clear();
  pageChooser.answer(undefined);
  outboxes.resume(info.user, signIn);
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
