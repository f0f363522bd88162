/** Caches `make` by key. The cache empties when it is full, so that an agent cannot grow it without end. */
export function memo<T>(make: (key: string) => T, capacity = 200): (key: string) => T {
  const cache = new Map<string, T>();
  return (key) => {
    let value = cache.get(key);
    if (value === undefined) {
      if (cache.size >= capacity) cache.clear();
      value = make(key);
      cache.set(key, value);
    }
    return value;
  };
}

/** Appends `item` to the list under `key`, which it starts if there is none. */
export function addTo<Key, Item>(lists: Map<Key, Item[]>, key: Key, item: Item): void {
  const list = lists.get(key);
  if (list) list.push(item);
  else lists.set(key, [item]);
}
