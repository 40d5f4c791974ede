import { Check, Copy } from "lucide-react";
import { useState } from "react";
import { useInfo } from "../account/context";
import { Dialog } from "../ui/Dialog";
import { Members } from "./Members";

export function ShareDialog({ onClose }: { onClose: () => void }) {
  const { signIn } = useInfo();
  const [copied, setCopied] = useState(false);
  const link = location.origin + location.pathname;
  const copy = () => {
    navigator.clipboard.writeText(link).then(
      () => setCopied(true),
      () => setCopied(false),
    );
  };
  return (
    <Dialog title="Share this room" onClose={onClose}>
      <p>
        {signIn
          ? "The people below can open this link. Each has their own conversation, and all share the canvas."
          : "Sign-in is off, so anyone who can reach this server can open the link and edit with you."}
      </p>
      <div className="row">
        <input
          className="input grow"
          aria-label="Link to this room"
          readOnly
          value={link}
          onFocus={(event) => event.target.select()}
        />
        {isSecureContext && (
          <button className="button" onClick={copy}>
            {copied ? <Check /> : <Copy />} {copied ? "Copied" : "Copy"}
          </button>
        )}
      </div>
      {signIn && <Members />}
    </Dialog>
  );
}
