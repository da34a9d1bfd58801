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

/** Numbers the labels that occur more than once. */
export function toldApart(labels: readonly string[]): string[] {
  return labels.map((label, index) =>
    labels.indexOf(label) === labels.lastIndexOf(label)
      ? label
      : `${label} ${labels.slice(0, index + 1).filter((other) => other === label).length}`,
  );
}
