import type { ComponentProps } from "react";
import { Select } from "./Select";

/** A select under its label. */
export function ChoiceField<Value extends string | number>({
  label,
  ...select
}: { label: string } & ComponentProps<typeof Select<Value>>) {
  return (
    <label className="field">
      {label}
      <Select aria-label={label} {...select} />
    </label>
  );
}
