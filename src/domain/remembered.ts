/**
 * Gives what was worked out for a key before, or works it out now. When it holds `limit` answers it forgets them all,
 * since to keep them in their order of use would slow every look-up.
 */
export function remembered<Key, Value>(limit: number): (key: Key, workOut: (key: Key) => Value) => Value {
  const known = new Map<Key, Value>();
  return (key, workOut) => {
    let value = known.get(key);
    if (value !== undefined) return value;
    value = workOut(key);
    if (known.size >= limit) known.clear();
    known.set(key, value);
    return value;
  };
}
