/** One `<option>`. The empty value stands for "not set". */
export interface SelectOption {
  readonly value: string;
  readonly label: string;
  readonly selected: boolean;
  readonly disabled?: boolean;
}

export function choices(
  entries: readonly (readonly [value: string, label: string])[],
  selected: string | null = "",
): SelectOption[] {
  return entries.map(([value, label]) => ({ value, label, selected: value === selected }));
}
