// expect: AC
// shows: Odd 1,3 Even 2 total 6 of 3 true 3 2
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
  readonly size = this.items.length;
}

class Numbers extends Bag<number> {
  static unused?: Readable;
  static made = 1;
  #secret = 1;
  readonly copy = [...this.items];
  get more(): number {
    return this.#secret + (Numbers?.made ?? 0);
  }
  having(parity: Parity): string {
    return `${Parity[parity]} ${this.items.filter((item): boolean => item % 2 === parity)}`;
  }
}

const [, ...values] = fs.readFileSync(0, "utf8").trim().split(/\s+/).map(Number) as number[];
const bag = new Numbers(values) satisfies Sized;
const total = values.reduce<number>((sum, value) => sum + value!, 0);
console.log(bag.having(Parity.Odd), bag.having(Parity.Even), "total", total, "of", bag.size, require.main === module, bag.copy.length, bag.more);
