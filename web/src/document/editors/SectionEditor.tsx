import type { Section } from "../../api/types";
import { useWorkspace } from "../../room/context";
import { Markdown } from "../../ui/Markdown";
import { merged } from "../state/draft";
import { Editor, type EditorProps } from "./Editor";
import { TextArea } from "./TextArea";

export function SectionEditor(props: EditorProps<Section>) {
  const { doc } = useWorkspace();
  const { id, text } = merged(props.draft, props.stored);
  return (
    <Editor {...props} placeholder="Overview, Capacity, Risks…">
      <TextArea
        label="Text"
        className="tall"
        placeholder="Markdown: **bold**, lists, links and tables"
        value={text}
        onChange={(typed) => doc.type<Section>(id, { text: typed })}
      />
      {text.trim() && (
        <details className="before">
          <summary>How it will look</summary>
          <Markdown text={text} />
        </details>
      )}
    </Editor>
  );
}
