interface Store<Key, Item> {
  has(key: Key): boolean;
  get(key: Key): Item | undefined;
  set(key: Key, item: Item): unknown;
}

/** The stored item, made on first use. */
export function memo<Key, Item>(store: Store<Key, Item>, key: Key, make: () => Item): Item {
  const stored = store.get(key);
  if (stored !== undefined || store.has(key)) return stored as Item;
  const item = make();
  store.set(key, item);
  return item;
}

export function addTo<Key, Item>(groups: Map<Key, Item[]>, key: Key, item: Item): void {
  const group = groups.get(key);
  if (group) group.push(item);
  else groups.set(key, [item]);
}

/** How often each item occurs, in the order of first occurrence. */
export function tally<Item>(items: Iterable<Item>): Map<Item, number> {
  const counts = new Map<Item, number>();
  for (const item of items) counts.set(item, (counts.get(item) ?? 0) + 1);
  return counts;
}
