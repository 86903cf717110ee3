/** Makes random choices that depend only on a seed. */
export class Chooser {
  constructor(seed) {
    this.state = seed;
  }

  /** By a Weyl sequence and a mixing function, as in SplitMix. */
  below(limit) {
    this.state = (this.state + 0x9e3779b9) | 0;
    let bits = Math.imul(this.state ^ (this.state >>> 16), 0x21f0aaad);
    bits = Math.imul(bits ^ (bits >>> 15), 0x735a2d97);
    return ((bits ^ (bits >>> 15)) >>> 0) % limit;
  }

  pick(items) {
    return items[this.below(items.length)];
  }

  several(most, make) {
    return Array.from({ length: 1 + this.below(most) }, make);
  }
}
