import {
  AlignCenterHorizontal,
  AlignCenterVertical,
  AlignEndHorizontal,
  AlignEndVertical,
  AlignHorizontalDistributeCenter,
  AlignStartHorizontal,
  AlignStartVertical,
  AlignVerticalDistributeCenter,
} from "lucide-react";
import { useModel } from "../lib/model";
import { useWorkspace } from "../room/context";
import { IconButton } from "../ui/IconButton";
import type { Command, Commands } from "./commands";
import { keyName } from "./keys";
import { outermost } from "./state/membership";

/** Each with the number of shapes that it needs. */
const BUTTONS = [
  ["alignLeft", AlignStartVertical, 2],
  ["alignCentre", AlignCenterVertical, 2],
  ["alignRight", AlignEndVertical, 2],
  ["alignTop", AlignStartHorizontal, 2],
  ["alignMiddle", AlignCenterHorizontal, 2],
  ["alignBottom", AlignEndHorizontal, 2],
  ["distributeAcross", AlignHorizontalDistributeCenter, 3],
  ["distributeDown", AlignVerticalDistributeCenter, 3],
] as const;

interface Props {
  commands: Commands;
  inMenu?: boolean;
  onChoose: (command: Command) => void;
}

/** Align and distribute, as a row of icons. */
export function ArrangeButtons({ commands, inMenu, onChoose }: Props) {
  const { room, canvas } = useWorkspace();
  const selection = useModel(canvas, (state) => state.selection);
  const shapes = useModel(room, (state) => outermost(state.diagram, selection).length);
  return (
    <div className="arrange" role="group" aria-label="Align and distribute">
      {BUTTONS.map(([name, icon, least]) => (
        <IconButton
          key={name}
          icon={icon}
          label={commands[name].label}
          shortcut={keyName(commands[name])}
          disabled={shapes < least}
          {...(inMenu && { role: "menuitem", tabIndex: -1 })}
          onClick={() => onChoose(commands[name])}
        />
      ))}
    </div>
  );
}
