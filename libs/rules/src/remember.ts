const MAX_REMEMBERED = 4096;

/** Remembers the results of a pure function. Every request asks about the same few days. */
export function remember<K, V>(compute: (key: K) => V): (key: K) => V {
  const results = new Map<K, V>();
  return (key) => {
    let result = results.get(key);
    if (result === undefined) {
      if (results.size >= MAX_REMEMBERED) results.clear();
      results.set(key, (result = compute(key)));
    }
    return result;
  };
}
