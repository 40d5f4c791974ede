import type { LucideIcon } from "lucide-react";
import type { ReactNode } from "react";

interface Props {
  icon: LucideIcon;
  name: string;
  current: boolean;
  /** How many groups it is inside. */
  depth?: number;
  onOpen: () => void;
  /** Its other actions. */
  children?: ReactNode;
}

const INDENT = 14;
const DEEPEST = 5;

export function ViewRow({ icon: Icon, name, current, depth = 0, onOpen, children }: Props) {
  return (
    <li className="row" aria-current={current} style={{ paddingLeft: Math.min(depth, DEEPEST) * INDENT }}>
      <button className="list-row grow" onClick={onOpen}>
        <Icon /> {name}
      </button>
      {children}
    </li>
  );
}
