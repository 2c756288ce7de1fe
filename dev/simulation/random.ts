/** A run's only source of chance: a counter, stirred by the finaliser of MurmurHash3. */
export class Random {
  #state: number;

  constructor(seed: number) {
    this.#state = stir(seed);
  }

  /** From 0 up to 1, like `Math.random`. */
  next = (): number => {
    this.#state = (this.#state + 0x9e3779b9) | 0;
    return stir(this.#state) / 2 ** 32;
  };

  chance = (odds: number): boolean => this.next() < odds;

  /** A whole number. Both bounds are included. */
  between = (low: number, high: number): number => low + Math.floor(this.next() * (high - low + 1));

  /** Each order of magnitude is as likely as the next, so both near misses and long delays are common. */
  spread = (low: number, high: number): number => Math.round(low * (high / low) ** this.next());

  pick<T>(choices: readonly [T, ...T[]]): T;
  pick<T>(choices: readonly T[]): T | undefined;
  pick<T>(choices: readonly T[]): T | undefined {
    return choices[this.between(0, choices.length - 1)];
  }
}

function stir(value: number): number {
  const once = Math.imul(value ^ (value >>> 16), 0x85ebca6b);
  const twice = Math.imul(once ^ (once >>> 13), 0xc2b2ae35);
  return (twice ^ (twice >>> 16)) >>> 0;
}
