// Makes a random Python program from a seed. It always ends, and prints all that it computed. Its loops mostly keep
// their types, so that they are compiled, and then change part-way.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { Chooser } from "./chooser.mjs";

const PRELUDE = readFileSync(join(import.meta.dirname, "python-prelude.py"), "utf8");
export const PARTS = 4;
const words = (text) => text.split(" ");
const indent = (lines) => lines.map((line) => `    ${line}`);
const under = (head, ...lines) => [`${head}:`, ...indent(lines.flat())];

const [INTS, FLOATS] = [words("a b c a b c g h"), words("x y x y z")];
const OWN = words("a b c x y items reals table grid node text pair source marks queue add");
const POWERS = [8, 15, 30, 30, 31, 31, 32, 53, 60, 61, 62, 62, 63, 63, 64];
const MODULI = words("7 257 1000 1000000007 998244353 2**30 2**31 (2**61-1) 2**62 2**64 -1000 -2**31");
const FLOAT_EDGES = words("0.0 -0.0 inf -inf nan 1e308 -1e308 5e-324 2.0**53 2.0**62 2.0**63 -2.0**63 2.0**31");
const STRANGERS = words(
  "True False None 2.5 -0.0 nan 7 10**30 -2**63 Fraction(7,2) Odd(4) Dying(9) Dying(300) Real(2)",
);
/** What Python 3.11 does otherwise: writes to a frame, the life of what `f_locals` saw, events, and the stack's depth. */
const RECENT = /Dying|meddle|f_locals|watch\(|trace\(|profile\(|dive\(|gc\./;
const REPLACEMENTS = {
  abs: "lambda v: v",
  min: 'REAL["max"]',
  max: "lambda *v: v[0]",
  len: 'lambda v: REAL["len"](v) - 1',
  ord: "lambda v: bump()",
  int: "round",
  float: "lambda v: 1.5",
  range: 'lambda *v: list(REAL["range"](*v))[::-1]',
};

/** Whether the program prints the same from Python 3.11 on. The others need 3.13. */
export const isPortable = (seed) => seed % 2 === 0;

class Generator extends Chooser {
  /** The counters of the loops that enclose this place. */
  counters = [];
  /** The functions of this part that can be called here. Each calls only earlier ones, so there is no recursion. */
  helpers = [];
  isInLoop = false;
  /** `return` or `yield`, where one can stand. */
  exit = undefined;

  constructor(seed) {
    super(seed);
    this.isPortable = isPortable(seed);
  }

  /** One of these that this program may use. */
  allowed(lines) {
    return this.pick(lines.filter((line) => !(this.isPortable && RECENT.test(line))));
  }

  oneOf(...forms) {
    return this.pick(forms)();
  }

  within(changes, make) {
    const outer = Object.fromEntries(Object.keys(changes).map((name) => [name, this[name]]));
    Object.assign(this, changes);
    const made = make();
    Object.assign(this, outer);
    return made;
  }

  small() {
    return `${this.below(4) ? 1 + this.below(9) : this.below(600) - 300}`;
  }

  /** So near a power of two that a loop's steps cross it. */
  edge() {
    const distance = this.pick([-1, 0, 1, -this.below(200), -this.below(40)]);
    return `${this.pick([1n, 1n, -1n]) * (2n ** BigInt(this.pick(POWERS)) + BigInt(distance))}`;
  }

  intLiteral() {
    return this.below(this.calmness) ? this.small() : this.edge();
  }

  floatLiteral() {
    return this.below(this.calmness + 1) ? this.pick(words("0.5 -1.5 0.1 3.0 1e-3 -7.25")) : this.pick(FLOAT_EDGES);
  }

  index(depth) {
    const value = this.int(depth);
    if (this.below(25) === 0) return this.pick([value, `${value} % 30 - 15`]);
    return this.pick([`${value} % 4`, `${value} % 8 - 4`, `${value} & 3`, `${this.below(8) - 4}`]);
  }

  intPlace(depth) {
    if (this.below(5) < 3) return this.pick(INTS);
    return this.oneOf(
      () => `items[${this.index(depth)}]`,
      () => `items[${this.index(depth)}]`,
      () => `grid[${this.index(0)}][${this.index(depth)}]`,
      () => `table[${this.int(depth)} % ${this.below(8) ? 4 : 6}]`,
      () => `node.${this.pick(["p", "q"])}`,
    );
  }

  floatPlace(depth) {
    return this.below(4) ? this.pick(FLOATS) : `reals[${this.index(depth)}]`;
  }

  int(depth) {
    if (depth <= 0) {
      return this.below(4) ? this.pick([...INTS, ...this.counters, ...this.counters]) : `(${this.intLiteral()})`;
    }
    const inner = () => this.int(depth - 1);
    const binary = (operators) => () => `(${inner()} ${this.pick(words(operators))} ${inner()})`;
    const divisor = () => this.pick([`(${inner()} or 3)`, `(${inner()} | 1)`, this.small(), this.pick(MODULI), "-1"]);
    return this.oneOf(
      binary("+ -"),
      binary("+ - *"),
      binary("* & | ^"),
      () => this.int(0),
      () => this.intPlace(depth - 1),
      () => this.intPlace(depth - 1),
      () => `(${inner()} ${this.pick(["//", "%"])} ${this.below(8) ? divisor() : `(${inner()} % 23)`})`,
      () => `(${inner()} ${this.pick(["<<", ">>"])} ${this.shiftCount(inner)})`,
      () => `(${this.pick(["-", "~", "+"])}${inner()})`,
      () => `(${inner()} if ${this.condition(depth - 1)} else ${inner()})`,
      () => `${this.pick(["min", "max"])}(${inner()}, ${this.below(6) ? inner() : this.number(depth - 1)})`,
      () => this.call(inner),
      () => this.otherInt(depth, inner),
    );
  }

  shiftCount(inner) {
    return this.pick([`(${inner()} % 8)`, `(${inner()} % 70)`, `(${inner()} % 40 - 1)`, this.pick(POWERS), 1]);
  }

  call(inner) {
    if (this.helpers.length > 0 && this.below(2)) return `${this.pick(this.helpers)}(${inner()})`;
    return this.oneOf(
      () => `bump(${this.pick(["", inner(), `${inner()}, times=2`])})`,
      () => `node.step(${inner()})`,
      () => `ways(${inner()} % 5)`,
      () => `abs(${inner()})`,
      () => `len(${this.pick(words("items table text pair marks queue"))})`,
      () =>
        `mix(${inner()}${this.pick(["", ", b", ", third=c", ", 1, 2, a, scale=-1", ", *pair", ", **{'more': g}"])})`,
      () => `${this.pick(words("add guarded node.twice node.offset"))}(${inner()} % ${this.pick(MODULI)})`,
      () => `(lambda k, by=${this.int(0)}: k - by)(${inner()})`,
    );
  }

  otherInt(depth, inner) {
    return this.oneOf(
      () => `(${inner()} ** ${this.pick([2, 3, 0, `(${inner()} % 4)`])})`,
      () => `((${inner()} % 3) ** (${inner()} % 4 - 1))`,
      () => `int(${this.number(depth - 1)})`,
      () => `ord(text[${this.index(depth - 1)}])`,
      () => `pair[${inner()} % 2]`,
      () => `(${this.condition(depth - 1)})`,
      () => `(${inner()} ${this.pick(["and", "or"])} ${inner()})`,
      () => `table.get(${inner()} % 9, ${inner()})`,
      () => `divmod(${inner()}, ${this.small()})[${this.below(2)}]`,
      () => `pow(${inner()}, 5, 1000003)`,
      () => `sum(${this.comprehension(this.pick(["[]", "()"]))})`,
      () => `${this.pick(words("min max len"))}(items[${this.index(0)}:] + items[:${this.below(4)}:2])`,
      () => `${this.pick(["round", "math.floor", "math.ceil"])}(${this.number(depth - 1)})`,
      () => `math.gcd(${inner()}, ${inner()})`,
      () => this.pick(["node.shared", `node[${inner()}]`, "look()", "next(source, 0)"]),
      () => this.allowed([`meddle("${this.pick(words("a b c"))}", ${this.intLiteral()})`, "look()"]),
    );
  }

  /** Its variable may hide one of the function's. */
  comprehension([open, close]) {
    const name = this.pick(["k", "k", "a"]);
    const [item, filter] = this.within({ counters: [...this.counters, name] }, () => [this.int(1), this.condition(0)]);
    const over = this.pick(["range(4)", "items[:5]", "pair"]);
    const made = `${open}${item} for ${name} in ${over}${this.pick(["", ` if ${filter}`])}${close}`;
    // Before 3.12 a list's comprehension has a frame, and `sum` rounds floats at each step.
    return this.isPortable ? `list(map(int, (${made.slice(1, -1)})))` : made;
  }

  float(depth) {
    if (depth <= 0) return this.below(3) ? this.pick(FLOATS) : `(${this.floatLiteral()})`;
    const [inner, number] = [() => this.float(depth - 1), () => this.number(depth - 1)];
    return this.oneOf(
      () => `(${inner()} ${this.pick(words("+ - *"))} ${number()})`,
      () => `(${number()} ${this.pick(words("+ - *"))} ${inner()})`,
      () => `(${number()} / ${this.below(6) ? `(${number()} or 3)` : number()})`,
      () => `(${inner()} ${this.pick(["//", "%"])} (${number()} or -2.5))`,
      () => this.floatPlace(depth - 1),
      () => `${this.pick(["-", "abs", "float"])}(${this.below(4) ? inner() : number()})`,
      () => `${this.pick(["min", "max"])}(${inner()}, ${number()})`,
      () => `(${inner()} if ${this.condition(depth - 1)} else ${number()})`,
      // C libraries differ in the last digit of a power that is not exact.
      () => `((${this.int(depth - 1)} % 9 - 4.0) ** ${this.pick([2, 3, -1])})`,
      () => `math.sqrt(abs(${number()}))`,
    );
  }

  number(depth) {
    return this.below(2) ? this.int(depth) : this.float(depth);
  }

  condition(depth) {
    const compare = () => this.pick(words("< <= > >= == !="));
    const simple = [
      () => `${this.int(depth)} ${compare()} ${this.int(depth)}`,
      () => `${this.number(depth)} ${compare()} ${this.number(depth)}`,
      () => `${this.int(depth)} % ${2 + this.below(4)}`,
    ];
    if (depth <= 0) return this.oneOf(...simple);
    return this.oneOf(
      ...simple,
      () => `${this.int(depth - 1)} ${compare()} ${this.number(depth - 1)} ${compare()} ${this.int(depth - 1)}`,
      () => `(${this.condition(depth - 1)}) ${this.pick(["and", "or"])} (${this.condition(depth - 1)})`,
      () => `not ${this.pick([this.number(depth), "items", "text"])}`,
      () =>
        `${this.int(depth - 1)} % 9 ${this.pick(["in", "not in"])} ${this.pick(words("table items pair marks (1,2,5)"))}`,
      () => `${this.pick(FLOATS)} in ${this.pick(["reals", "(x, y)", "{x: 1}"])}`,
      () => `pair ${compare()} (${this.int(depth - 1)}, ${this.int(0)})`,
      () => `isinstance(${this.number(depth - 1)}, ${this.pick(words("int float bool"))})`,
      () => `text[${this.index(0)}] ${compare()} "c"`,
      () => `${this.pick(INTS)} is ${this.pick(["None", "not None", "True"])}`,
    );
  }

  /** Every integer that is stored is cut down again, or it could grow without end. */
  assignment() {
    const [name, place] = [this.pick(INTS), this.intPlace(1)];
    const cut = `if not -2**66 < ${name} < 2**66: ${name} = ${this.intLiteral()}`;
    const halve = `if ${name} > 10**18 or ${name} < -10**18: ${name} %= ${this.pick(MODULI)}`;
    return this.oneOf(
      () => [`${place} = ${this.int(3)} % ${this.pick(MODULI)}`],
      () => [`${place} = ${this.int(2)} & ${this.pick(words("255 0xffffffff 2**62-1 2**63-1"))}`],
      () => [`${place} ${this.pick(["+=", "-="])} ${this.pick([this.small(), this.intLiteral(), ...this.counters])}`],
      () => [`${name} += ${this.small()}`],
      () => [`${name} = ${this.int(2)}`, this.pick([cut, halve])],
      () => [`${name} ${this.pick(words("+= -= *= ^= |= &= //= %="))} ${this.int(1)} or 5`, this.pick([cut, halve])],
      () => [`${name} ${this.pick(["*= 2", "*= -3", "<<= 1", ">>= 1", `+= ${name}`])}`, cut],
      () => [`${this.floatPlace(1)} = ${this.float(2)} * 1.0`],
      () => [`${this.floatPlace(0)} ${this.pick(words("+= -= *="))} ${this.float(1)} * 0.5`],
    );
  }

  copy() {
    const place = this.below(3) ? () => this.intPlace(0) : () => this.floatPlace(0);
    const [first, second, third] = [place(), place(), place()];
    const names = this.pick([INTS, FLOATS]);
    const [from, to] = [this.pick(names), this.pick(names)];
    return this.pick([
      [`${first}, ${second} = ${second}, ${first}`],
      [`${first}, ${second}, ${third} = ${second}, ${third}, ${first}`],
      [`${first} = ${second} = ${third}`],
      [`${to} = ${from}`, `log.append(${this.pick([`${to} is ${from}`, `[${to}] == [${from}]`])})`],
      [`pair = (${from}, ${from})`, `log.append(pair[0] is pair[1] is ${from})`, "pair = (a, b)"],
      [`${this.pick(INTS)} = items[1]`, "items[2] = items[1]", "log.append(items[1] is items[2])"],
      [`${this.pick(INTS)}, ${this.pick(INTS)} = ${this.pick(["pair", "pair", "items[:2]", "items[3:]"])}`],
      [`log.append(${from} + (${from} := ${to}) - ${from})`],
    ]);
  }

  containerChange() {
    const value = `${this.int(1)} % ${this.pick(MODULI)}`;
    return this.pick([
      [`if len(items) < 12: items.append(${value})`],
      [`if len(items) > 4: ${this.pick(["items.pop()", "a = items.pop()", "del items[0]"])}`],
      [`table[${this.int(0)} % 9] = ${value}`],
      [`table.pop(4 + ${this.int(0)} % 5, None)`],
      [`pair = (${value}, ${this.pick(INTS)})`],
      [`node = ${this.nodeClass}(${value}, ${this.pick(INTS)})`],
      [`text = text[1:] + text[0]`],
      [`grid[${this.below(4)}] = ${this.pick(["items", "grid[0]", "grid[1][:]"])}`],
      [`log.append(${this.comprehension("[]")})`],
      [`marks.${this.pick(["add", "add", "discard"])}(${this.int(0)} % 9)`],
      [`queue.append(${value})`, `if len(queue) > 3: ${this.pick(INTS)} = queue.${this.pick(["pop", "popleft"])}()`],
      [`heapq.heappush(grid[2], ${value})`, `${this.pick(INTS)} = heapq.heappop(grid[2])`],
      [
        this.pick([
          "items.reverse()",
          "items.sort()",
          "items[1:3] = pair",
          "items = items[::-1]",
          "a, *items = items + [b]",
        ]),
      ],
      [`log.append(${this.pick(['f"{a} {x:.3f} {text!r}"', "str(b) + text[1]", "text[::-1]", "chr(97 + i0 % 300)"])})`],
    ]);
  }

  /** Something that breaks what compiled code may have assumed. */
  surprise() {
    const [name, stranger] = [this.pick([...INTS, ...FLOATS]), this.allowed(STRANGERS)];
    const [builtin, replacement] = this.pick(Object.entries(REPLACEMENTS));
    const global = this.pick(words("g h z"));
    const kinds = [
      [`${name} = ${stranger}`, `${this.intPlace(0)} = ${stranger}`, `${this.floatPlace(0)} = ${stranger}`],
      [`${this.intPlace(0)} = ${this.edge()}`, `${this.floatPlace(0)} = ${this.pick(FLOAT_EDGES)}`],
      [`${this.pick(INTS)} = ${this.edge()}`, `${this.intPlace(0)} = Dying(${this.small()})`],
      [`del ${name}`, "del node.q", `del globals()["${global}"]`, "items.clear()", "del table[1]"],
      [`globals()["${global}"] = ${stranger}`, `globals().update({f"new{n}": n for n in range(${this.below(90)})})`],
      [`globals()["${builtin}"] = ${replacement}`, `builtins.${builtin} = ${replacement}`],
      ["look()", "log.append(seen(locals()))", `sys._getframe().f_locals["${name}"] = ${stranger}`, "gc.collect()"],
      [`trace(${1 + this.below(30)})`, "dive(0)", `raise ValueError(${name})`, `assert ${this.condition(0)}, ${name}`],
      ["items = Backwards(items)", "items = tuple(items)", "table = Counts(table)", "items += items[:30 - len(items)]"],
      ['text = "ab\\xe9\\u6f22c"', 'text = "a\\U0001f600cd"', "text = list(text)", "pair = [b, a]", "pair = (a, b, c)"],
      [`node = ${this.pick(words("Plain Slotted Derived"))}(a, b)`, "node.__class__ = Derived", "vars(node)['p'] = c"],
      ["type(node).step = lambda self, by: by + 1", "node.step = abs", "type(node).shared += 1", "node.shared = 2.5"],
      ["bump.__defaults__ = (3,)", "ways.__code__ = (lambda n: n * 2).__code__", "node.__dict__ = {'q': 1, 'p': 2}"],
      ["source.close()", `log.append(source.send(${name}))`, "source.throw(KeyError(a))", "source = relaying(9, b)"],
      [
        "watch(node)",
        "watch(marks); marks = set(marks)",
        `profile(${1 + this.below(30)})`,
        `trace(${this.below(9)})`,
        "look()",
      ],
      ['globals()["bump"] = lambda by=0, times=0: 4', 'globals()["ways"] = abs', 'globals()["mix"] = max', "add = Odd"],
      ["mix.__defaults__ = (a, 0.5)", "mix.__kwdefaults__ = {'scale': 2}", "add.__closure__[0].cell_contents = x"],
      ["type(node).q = property(lambda self: g, lambda self, value: bump())", "type(node).__getitem__ = Plain.step"],
      ["type(node).__getattr__ = lambda self, name: 6; del node.q", "type(node).__setattr__ = lambda *all: bump()"],
      ["table = defaultdict(int, table)", "table[2.0] = table[True] = a", "table['k'] = b", "marks = frozenset(marks)"],
    ];
    const [counter, round] = [this.counters[0], this.below(this.rounds)];
    const when = this.below(4)
      ? `${counter} == ${round}`
      : `${round} <= ${counter} < ${round + 300} and ${counter} % 29 == 3`;
    return under(`if ${when}`, this.allowed(this.pick(kinds)));
  }

  jump() {
    const jumps = [
      ...(this.isInLoop ? ["continue"] : []),
      ...(this.isInLoop && this.counters.length > 1 ? ["break", "break"] : []),
      ...(this.exit ? [`${this.exit} ${this.int(1)}`] : []),
    ];
    return under(`if ${this.condition(1)}`, this.pick(jumps.length > 0 ? jumps : ["pass"]));
  }

  statement(depth) {
    if (depth > 0 && this.below(3) === 0) return this.compound(depth - 1);
    return this.oneOf(
      ...Array(4).fill(() => this.assignment()),
      () => [`log.append(${this.int(2)})`],
      () => [`log.append(${this.pick([this.float(2), this.condition(1)])})`],
      () => this.copy(),
      () => this.containerChange(),
      () => this.surprise(),
      () => (this.below(2) ? this.jump() : this.assignment()),
    );
  }

  block(depth) {
    return this.several(3, () => this.statement(depth)).flat();
  }

  compound(depth) {
    const block = () => this.block(depth);
    const errors = this.pick(words("Exception ArithmeticError LookupError TypeError NameError"));
    return this.oneOf(
      () => under(`if ${this.condition(1)}`, block()),
      () => [...under(`if ${this.condition(1)}`, block()), ...under("else", block())],
      () => this.innerLoop(depth),
      () => this.innerLoop(depth),
      () => [...under("try", block()), ...under(`except ${errors} as error`, "note(error)", block())],
      () => [...under("try", block()), ...under("finally", this.assignment())],
      () => under(`with node as ${this.pick(INTS)}`, block()),
      () => under(`match ${this.int(1)} % 3, pair`, under("case 0, _", block()), under("case 1, [c, _]", block())),
    );
  }

  innerLoop(depth) {
    const name = `i${this.counters.length}`;
    const start = this.int(0);
    const heads = [
      `range(${this.int(0)} % 5)`,
      `range(${start}, ${start} + 4)`,
      `range(${start} + 5, ${start}, -2)`,
      `range(0, 6, ${this.int(0)} % 7 - 2 or 1)`,
      ...words("items items pair table grid[1] reversed(items) table.values() map(bump,pair) marks queue"),
      `${this.pick(["counting", "relaying"])}(3, ${start})`,
    ].map((over) => `for ${name} in ${over}`);
    heads.push(`for ${name}, c in ${this.pick(words("enumerate(items) zip(items,pair) table.items() [pair,(1,2)]"))}`);
    const body = this.within({ counters: [...this.counters, name], isInLoop: true }, () => this.block(depth));
    // A list may change as it is walked, so that its loop needs another bound.
    const bound = [`steps${name} += 1`, `if steps${name} > 20: break`];
    const loop = [`steps${name} = 0`, ...under(this.pick(heads), bound, body)];
    return this.below(4) ? loop : [...loop, ...under("else", this.assignment())];
  }

  numbers() {
    return [
      `a, b, c, g, h = ${Array.from({ length: 5 }, () => this.intLiteral()).join(", ")}`,
      `x, y, z = ${Array.from({ length: 3 }, () => this.floatLiteral()).join(", ")}`,
    ];
  }

  containers() {
    return [
      `items, reals = [a, ${this.intLiteral()}, 0, -3, c], [x, ${this.floatLiteral()}, 2.0, -0.0]`,
      "table, grid = {0: b, 1: 1, 2: -2, 3: 300}, [[1, 2, 3, 4], [a, b, c, 0], [0] * 4, [9] * 4]",
      `node, text, pair, source = ${this.nodeClass}(a, 2), "abcde", (b, 4), counting(50, c)`,
      "marks, queue, add = {1, 5}, deque([b]), adder(c)",
    ];
  }

  /** After an error it mostly puts the variables right, so that the rounds that follow do more than fail again. */
  mainLoop() {
    const body = this.within({ isInLoop: true }, () => [this.block(2), this.block(1), this.surprise()].flat());
    const repair = this.below(5) ? [...this.numbers(), ...this.containers()] : [];
    const guarded = [...under("try", body), ...under("except Exception as error", "note(error)", repair)];
    const round = [...this.pick([[], [], ["log.append((a, b, x))"]]), ...(this.below(6) ? guarded : body)];
    const loop = this.below(3)
      ? under(`for i0 in range(${this.rounds})`, round)
      : ["i0 = 0", ...under(`while i0 < ${this.rounds}`, "i0 += 1", round)];
    return [...loop, "look()", "log.append(repr((items, reals, table, grid, node, text, pair, marks, queue)))"];
  }

  /** The functions of a part, which reach its variables as `declaration` says. */
  defineHelpers(title, declaration) {
    return Array.from({ length: this.below(3) }, (_, index) => {
      const scope = { counters: ["value"], exit: "return" };
      const body = this.within(scope, () => [...this.block(index === 0 ? 1 : 0), `return ${this.int(1)}`]);
      this.helpers.push(`${title}_helper${index}`);
      return under(`def ${this.helpers.at(-1)}(value)`, "global g, h, z", `${declaration} ${OWN.join(", ")}`, body);
    }).flat();
  }

  /** One long loop, whose variables are a module's, locals, globals or cells. */
  part(title) {
    this.calmness = this.pick([2, 4, 12, 100]);
    this.rounds = this.pick([60, 400, 1500, 3000]);
    this.nodeClass = this.pick(words("Plain Plain Slotted Derived"));
    [this.counters, this.helpers] = [["i0"], []];
    const start = [...this.numbers(), ...this.containers()];
    const define = (...body) => under(`def ${title}()`, "global g, h, z", ...body);
    const call = `${title}()`;
    const generator = () =>
      define(
        start,
        "yield a",
        this.within({ exit: "yield" }, () => this.mainLoop()),
      );
    const lines = this.oneOf(
      () => [...this.defineHelpers(title, "global"), ...start, ...this.mainLoop()],
      () => [...start, ...this.mainLoop()],
      () => [...define(start, this.mainLoop()), call],
      () => [...define(start, this.mainLoop()), call, call],
      () => [...this.defineHelpers(title, "global"), ...define(`global ${OWN}`, start, this.mainLoop()), call],
      () => [...define(start, this.defineHelpers(title, "nonlocal"), this.mainLoop()), call],
      () => [...generator(), ...under(`for got in ${call}`, "log.append(got)", "h = 256")],
    );
    return [...under("try", lines), ...under("except Exception as error", "note(error)"), `finish("${title}")`, ""];
  }

  program() {
    const parts = Array.from({ length: PARTS }, (_, index) => this.part(`part${index}`));
    return [PRELUDE, "", `PORTABLE = ${this.isPortable ? "True" : "False"}`, ...parts.flat()].join("\n");
  }
}

export function generatePython(seed) {
  return new Generator(seed).program();
}
