export type MessageValue = string | number | Message | readonly (string | Message)[];

/** A text for a user, as a key of `lang/` and the values for its `{placeholders}`. */
export interface Message {
  readonly key: string;
  readonly values?: Readonly<Record<string, MessageValue>>;
}

/** Looks up the untouched template of a full key, such as `NPCTACTICIAN.Plan.hold`. */
export type Translate = (key: string) => string;

export function message(key: string, values?: Message["values"]): Message {
  return values ? { key: `NPCTACTICIAN.${key}`, values } : { key: `NPCTACTICIAN.${key}` };
}

/**
 * Plain text, never HTML: names inside it are as the user typed them. Lists are joined with commas, and `{feet}` is a
 * length that gets its unit from `formatLength`.
 */
export function formatMessage(
  { key, values = {} }: Message,
  translate: Translate,
  formatLength = (feet: number): string => `${feet} ft`,
): string {
  const format = (value: MessageValue): string => {
    if (typeof value !== "object") return String(value);
    return "key" in value ? formatMessage(value, translate, formatLength) : value.map(format).join(", ");
  };
  return translate(key).replace(/\{(\w+)\}/g, (placeholder, name: string) => {
    const value = values[name] ?? placeholder;
    return name === "feet" && typeof value === "number" ? formatLength(value) : format(value);
  });
}

/** Bad input, with a cause that can be shown to the user. */
export class TacticianError extends Error {
  constructor(readonly detail: Message) {
    super(`${detail.key} ${JSON.stringify(detail.values ?? {})}`);
    this.name = "TacticianError";
  }
}
