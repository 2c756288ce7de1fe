/** Lists that only grow, each under a key. They may go on from those of a `base`, which is left as it is. */
export class Lists<Key, Value> {
  readonly #own = new Map<Key, Value[]>();
  readonly #base?: Lists<Key, Value>;

  constructor(base?: Lists<Key, Value>) {
    this.#base = base;
  }

  get(key: Key): readonly Value[] | undefined {
    return this.#own.get(key) ?? this.#base?.get(key);
  }

  push(key: Key, value: Value): void {
    const list = this.#own.get(key);
    if (list) list.push(value);
    else this.#own.set(key, this.#base?.get(key)?.concat([value]) ?? [value]);
  }
}
