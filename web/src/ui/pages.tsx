import type { ReactNode } from "react";
import mark from "./mark.svg";

export function Mark({ size = 26 }: { size?: number }) {
  return <img src={mark} alt="" width={size} height={size} />;
}

/** A whole page that says one thing and offers a way on. */
export function MessagePage({
  title,
  text,
  children,
}: {
  title: string;
  text: string;
  children?: ReactNode;
}) {
  return (
    <main className="message-page">
      <title>{`${title} · Charrette`}</title>
      <Mark size={40} />
      <h1>{title}</h1>
      <p className="muted">{text}</p>
      {children}
    </main>
  );
}

export function LoadingPage() {
  return (
    <main className="message-page appear-late">
      <Mark size={40} />
      <p className="muted" role="status">
        Loading…
      </p>
    </main>
  );
}
