// expect: AC
// shows: Odd 1,3 Even 2 total 6 of 3 true
import * as fs from "fs";
import type { Readable } from "stream";

enum Parity {
  Even,
  Odd,
}

interface Sized {
  readonly size: number;
}

abstract class Bag<T> implements Sized {
  constructor(protected readonly items: T[]) {}
  get size(): number {
    return this.items.length;
  }
}

class Numbers extends Bag<number> {
  static unused?: Readable;
  having(parity: Parity): string {
    return `${Parity[parity]} ${this.items.filter((item): boolean => item % 2 === parity)}`;
  }
}

const [, ...values] = fs.readFileSync(0, "utf8").trim().split(/\s+/).map(Number) as number[];
const bag = new Numbers(values) satisfies Sized;
const total = values.reduce<number>((sum, value) => sum + value!, 0);
console.log(bag.having(Parity.Odd), bag.having(Parity.Even), "total", total, "of", bag.size, require.main === module);
