/** A seeded source of chance: the same seed gives the same traffic. Never for secrets. */
export class Random {
  constructor(private state: number) {}

  /** From 0 to just under 1. A Weyl sequence through MurmurHash3's finaliser. */
  next(): number {
    this.state = (this.state + 0x9e3779b9) | 0;
    let bits = Math.imul(this.state ^ (this.state >>> 16), 0x85ebca6b);
    bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
    return ((bits ^ (bits >>> 16)) >>> 0) / 2 ** 32;
  }

  between(low: number, high: number): number {
    return low + this.next() * (high - low);
  }

  /** Both ends included. */
  integer(low: number, high: number): number {
    return Math.floor(this.between(low, high + 1));
  }

  /** Each order of magnitude is as likely as any other, as with amounts and the sizes of businesses. */
  magnitude(low: number, high: number): number {
    return Math.round(low * (high / low) ** this.next());
  }

  chance(probability: number): boolean {
    return this.next() < probability;
  }

  pick<Item>(items: readonly Item[]): Item {
    return items[this.integer(0, items.length - 1)] as Item;
  }

  digits(length: number, radix = 10): string {
    let text = "";
    while (text.length < length) text += this.integer(0, radix - 1).toString(radix);
    return text;
  }

  /** An independent source, so that one account's draws don't shift another's. */
  fork(): Random {
    return new Random(this.integer(0, 2 ** 31));
  }
}
