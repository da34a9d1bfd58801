const CAPACITY = 4096;

/** Remembers a result for each formula, and starts afresh when it is full. */
export function memoised<Value>(compute: (text: string) => Value): (text: string) => Value {
  const known = new Map<string, Value>();
  return (text) => {
    let value = known.get(text);
    if (value === undefined) {
      if (known.size >= CAPACITY) known.clear();
      known.set(text, (value = compute(text)));
    }
    return value;
  };
}
