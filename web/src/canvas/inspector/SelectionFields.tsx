import type { Node } from "../../api/types";
import { useEditable } from "../../room/context";
import { useInView } from "../../views/hooks";
import { ArrangeButtons } from "../ArrangeButtons";
import { useCommands } from "../commands";
import { RolePicker } from "./fields";

export function SelectionFields({ nodes }: { nodes: Node[] }) {
  const commands = useCommands();
  const [editable, inView] = [useEditable(), useInView()];
  return (
    <>
      {editable && !inView && <ArrangeButtons commands={commands} onChoose={(command) => command.run()} />}
      <RolePicker nodes={nodes} />
    </>
  );
}
