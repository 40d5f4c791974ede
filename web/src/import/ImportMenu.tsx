import { FileUp } from "lucide-react";
import { Menu } from "../ui/Menu";
import { type Entry, pickedEntries } from "./state/entries";

type OnChoose = (entries: Entry[]) => void;

export function ImportMenu({ onChoose }: { onChoose: OnChoose }) {
  const items = [
    { label: "Files…", hint: "one, or several", run: () => chooseFiles(onChoose) },
    {
      label: "A folder…",
      hint: "scan a repository",
      run: () => chooseFiles(onChoose, { webkitdirectory: true }),
    },
  ];
  return <Menu icon={FileUp} label="Import" items={items} />;
}

/** Opens the browser's file chooser. */
export function chooseFiles(onChoose: OnChoose, { webkitdirectory = false } = {}): void {
  const input = Object.assign(document.createElement("input"), {
    type: "file",
    multiple: true,
    webkitdirectory,
  });
  input.addEventListener("change", () => {
    if (input.files?.length) onChoose(pickedEntries([...input.files]));
  });
  input.click();
}
