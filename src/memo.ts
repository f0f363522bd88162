/** Caches `make` by key. The cache empties when it is full, so that an agent cannot grow it without end. */
export function memo<T>(make: (key: string) => T, capacity = 200): (key: string) => T {
  const cache = new Map<string, T>();
  return (key) => {
    let value = cache.get(key);
    if (value === undefined) {
      if (cache.size >= capacity) cache.clear();
      cache.set(key, (value = make(key)));
    }
    return value;
  };
}
