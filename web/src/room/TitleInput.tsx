import { MAX_LABEL_LENGTH } from "./state/diagram";

interface Props {
  value: string;
  invalid?: boolean;
  onChange: (title: string) => void;
}

/** A dialog's title field. It starts with the focus, and selected, so that typing replaces it. */
export function TitleInput({ value, invalid, onChange }: Props) {
  return (
    <label className="field">
      Title
      <input
        className="input"
        data-autofocus
        maxLength={MAX_LABEL_LENGTH}
        aria-invalid={invalid}
        value={value}
        onFocus={(event) => event.target.select()}
        onChange={(event) => onChange(event.target.value)}
      />
    </label>
  );
}
