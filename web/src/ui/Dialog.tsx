import { X } from "lucide-react";
import { type ReactNode, useEffect, useId, useRef, useState } from "react";
import { paneOf } from "./focus";
import { IconButton } from "./IconButton";

interface Props {
  title: string;
  className?: string;
  /** `closerequest` keeps it open when a click lands outside. */
  closedby?: "any" | "closerequest";
  onClose: () => void;
  children: ReactNode;
}

/** A modal dialog, open for as long as it is rendered. One that asks for text starts in its field, or at `data-autofocus`. */
export function Dialog({ title, className = "", closedby = "any", onClose, children }: Props) {
  const dialog = useRef<HTMLDialogElement>(null);
  const titleId = useId();
  const [opener] = useState(document.activeElement);
  const [pane] = useState(() => paneOf(opener));
  // The browser returns the focus when a dialog is closed, but not when it is removed.
  useEffect(
    () => () => {
      const target = opener?.isConnected ? opener : pane;
      if (document.activeElement === document.body && target instanceof HTMLElement)
        target.focus({ preventScroll: true });
    },
    [opener, pane],
  );
  useEffect(() => {
    if (dialog.current?.open) return;
    dialog.current?.showModal();
    dialog.current?.querySelector<HTMLElement>("textarea, [data-autofocus]")?.focus();
  }, []);
  return (
    <dialog
      ref={dialog}
      className={`dialog ${className}`}
      aria-labelledby={titleId}
      closedby={closedby}
      onClose={onClose}
    >
      <header className="row">
        <h2 id={titleId} className="grow">
          {title}
        </h2>
        <IconButton icon={X} label="Close" onClick={() => dialog.current?.close()} />
      </header>
      {children}
    </dialog>
  );
}

/** Asks before something that cannot be undone. */
export function ConfirmDialog({
  action,
  onConfirm,
  children,
  ...dialog
}: Props & { action: string; onConfirm: () => void }) {
  return (
    <Dialog {...dialog}>
      <p>{children}</p>
      <form method="dialog" className="row end">
        <button className="button">Cancel</button>
        <button className="button danger" onClick={onConfirm}>
          {action}
        </button>
      </form>
    </Dialog>
  );
}
