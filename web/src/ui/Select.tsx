interface Props<Value> {
  options: readonly (readonly [Value, string])[];
  value: Value;
  onChange: (value: Value) => void;
  "aria-label"?: string;
}

/** A native select over typed values. A value that is not among them shows as the first. */
export function Select<Value extends string | number>({ options, value, onChange, ...select }: Props<Value>) {
  return (
    <select
      {...select}
      className="input"
      value={value}
      onChange={(event) => {
        const chosen = options[event.target.selectedIndex];
        if (chosen) onChange(chosen[0]);
      }}
    >
      {options.map(([option, label]) => (
        <option key={option} value={option}>
          {label}
        </option>
      ))}
    </select>
  );
}
