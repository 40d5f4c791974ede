import { ChevronRight } from "lucide-react";
import type { ReactNode } from "react";

interface Props {
  title: string;
  /** How many things it holds. An empty section is left out. */
  size: number;
  open?: boolean;
  children: ReactNode;
}

/** A part of a card that folds away. */
export function Section({ title, size, open, children }: Props) {
  if (size === 0) return null;
  return (
    <details className="section" open={open}>
      <summary>
        <ChevronRight /> {title} <span className="muted">{size}</span>
      </summary>
      {children}
    </details>
  );
}
