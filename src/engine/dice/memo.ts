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

/** What a map holds under a key, made and kept on first use. */
export function entryIn<Key, Value>(
  map: { get(key: Key): Value | undefined; set(key: Key, value: Value): unknown },
  key: Key,
  make: () => NoInfer<Value>,
): Value {
  let value = map.get(key);
  if (value === undefined) map.set(key, (value = make()));
  return value;
}
