import type { Brief } from "../api/types";
import { TextList } from "../ui/TextList";

/** The requirements as the designer understands them so far. */
export function BriefView({ brief }: { brief?: Brief }) {
  const parts = Object.entries({
    Goal: brief?.goal,
    Scale: brief?.scale,
    "Core features": brief?.coreFeatures,
    Qualities: brief?.nonFunctional,
    Constraints: brief?.constraints,
    Assumptions: brief?.assumptions,
    "Still open": brief?.openQuestions,
  }).filter(([, content]) => content?.length);
  if (parts.length === 0) return <p className="empty">Your requirements are gathered here as you talk.</p>;
  return (
    <dl className="brief">
      {parts.map(([name, content]) => (
        <div key={name}>
          <dt className="eyebrow">{name}</dt>
          <dd>{Array.isArray(content) ? <TextList items={content} /> : content}</dd>
        </div>
      ))}
    </dl>
  );
}
