// expect: RE
// shows: 3 {4} 8 inner 2
// shows: at fail (main.ts:25:
import { EOL } from "os";

declare namespace OnlyTypes {
  type Count = number;
}
namespace Maths {
  export let calls: OnlyTypes.Count = 0;
  export function half(n: number): number {
    calls++;
    return n >> 1;
  }
  export const braced = (n: number) => `{${half(n)}}`;
  export namespace Inner {
    export class Box<T> {
      constructor(public value: T) {}
    }
  }
}
export namespace Outer.Deep {
  export const word = "inner";
  export function fail() {
    throw new Error(`after${EOL}all`);
  }
}
console.log(Maths.half(6), Maths.braced(8), new Maths.Inner.Box(8).value, Outer.Deep.word, Maths.calls);
Outer.Deep.fail();
