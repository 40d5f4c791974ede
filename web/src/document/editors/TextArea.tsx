interface Props {
  label: string;
  placeholder?: string;
  className?: string;
  value: string;
  onChange: (text: string) => void;
}

/** A labelled field that grows with its text. */
export function TextArea({ label, className = "", onChange, ...textarea }: Props) {
  return (
    <label className="field">
      {label}
      <textarea
        {...textarea}
        className={`input ${className}`}
        aria-label={label}
        onChange={(event) => onChange(event.target.value)}
      />
    </label>
  );
}
