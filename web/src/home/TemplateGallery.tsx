import { exportTemplate, listTemplates } from "../api/rooms";
import type { Template } from "../api/types";
import { useLoad } from "../lib/useLoad";
import { Failure } from "../ui/Failure";
import { Thumbnail } from "./Thumbnail";

export function TemplateGallery({ onChoose }: { onChoose: (template: Template) => void }) {
  const { value: templates, error, reload } = useLoad(listTemplates);
  return (
    <section aria-labelledby="templates">
      <h2 id="templates">Start from a template</h2>
      {error !== undefined && <Failure error={error} onRetry={reload} />}
      <ul className="tiles large">
        {!templates && !error && [1, 2].map((key) => <li key={key} className="tile skeleton" />)}
        {templates?.map((template) => (
          <li key={template.id} className="tile">
            <button onClick={() => onChoose(template)}>
              <Thumbnail
                picture={{
                  key: `template ${template.id}`,
                  load: (theme) => exportTemplate(template.id, "svg", theme),
                }}
              />
              <strong>{template.title}</strong>
              <span className="muted">{template.description}</span>
            </button>
          </li>
        ))}
      </ul>
    </section>
  );
}
