import { useModel } from "../lib/model";
import { Dialog } from "../ui/Dialog";
import { pageChooser } from "./state/pages";

/** Asks which page of a draw.io file to import. */
export function PageDialog() {
  const question = useModel(pageChooser, (state) => state.question);
  if (!question) return null;
  const { name, pages, suggested } = question;
  return (
    <Dialog title="Choose a page" onClose={() => pageChooser.answer(undefined)}>
      <p className="prose">
        {name} has {pages.length} pages. Which one should be imported?
      </p>
      <div className="choices">
        {pages.map((page, index) => (
          <button
            key={index}
            className="list-row"
            data-autofocus={index + 1 === suggested || undefined}
            onClick={() => pageChooser.answer(index + 1)}
          >
            <strong>{page || "Untitled"}</strong>{" "}
            <span className="muted">
              Page {index + 1}
              {index + 1 === suggested && suggested > 1 && " · the first with a diagram"}
            </span>
          </button>
        ))}
      </div>
    </Dialog>
  );
}
