interface Store<Key, Item> {
  has(key: Key): boolean;
  get(key: Key): Item | undefined;
  set(key: Key, item: Item): unknown;
}

/** The stored item, made on first use. */
export function memo<Key, Item>(store: Store<Key, Item>, key: Key, make: () => Item): Item {
  if (store.has(key)) return store.get(key) as Item;
  const item = make();
  store.set(key, item);
  return item;
}

export function addTo<Key, Item>(groups: Map<Key, Item[]>, key: Key, item: Item): void {
  memo(groups, key, () => []).push(item);
}
