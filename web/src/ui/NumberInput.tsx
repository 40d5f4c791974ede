import type { ComponentProps } from "react";

interface Props extends Omit<ComponentProps<"input">, "value" | "onChange"> {
  value: number | undefined;
  onChange: (value: number | undefined) => void;
}

/** A field for an amount that may be left blank. */
export function NumberInput({ value, onChange, ...input }: Props) {
  return (
    <input
      className="input"
      type="number"
      min={0}
      step="any"
      {...input}
      value={value ?? ""}
      onChange={({ target }) => onChange(target.value === "" ? undefined : target.valueAsNumber)}
    />
  );
}
