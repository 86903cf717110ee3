// Makes a random Java program from a seed. It always compiles and ends, and prints a digest of all that it computed.

import { Chooser } from "./chooser.mjs";

const INTEGERS = ["byte", "short", "char", "int", "int", "long"];
const NUMBERS = [...INTEGERS, "float", "double"];
const PRIMITIVES = [...new Set(NUMBERS), "boolean"];
const TYPES = [...PRIMITIVES, "Node", "String", ...PRIMITIVES.map((type) => `${type}[]`), "Node[]"];
const CLASSES = ["Node", "Left", "Right", "Leaf"];
const FAULTS = ["Arithmetic", "NullPointer", "IndexOutOfBounds", "ClassCast", "ArrayStore", "IllegalState"];
const METHODS = 16;

const EDGES = {
  int: "0 1 -1 2 7 31 32 33 127 128 255 -129 65535 65536 0x7fffffff 0x80000000".split(" "),
  long: "0L 1L -1L 63L 64L 0xffffffffL 0x100000000L 9007199254740993L Long.MAX_VALUE Long.MIN_VALUE".split(" "),
  float: "0f -0f 1f .1f -2.5f 16777217f 2147483648f 1e-45f 3e38f Float.NaN Float.NEGATIVE_INFINITY".split(" "),
  double: "0d -0d 1d .1 -2.5 -2147483649d 9.3e18 4.9e-324 1e308 Double.NaN Double.POSITIVE_INFINITY".split(" "),
};

const SUPPORT = `
static long digest;
static int steps;
static Object garbage;
static void mix(long value) { digest = digest * 1000003 + value; }
static void mix(double value) { mix(Double.doubleToLongBits(value)); }
static void mix(boolean value) { mix(value ? 1 : 2); }
static void mix(String value) { mix(value == null ? 3 : value.hashCode()); }
static void mix(Node value) { mix(value == null ? 4 : value.ownInt); }
static void mix(RuntimeException thrown) {
mix(thrown.getClass().getName());
mix(thrown.getStackTrace()[0].getLineNumber());
if (!(thrown instanceof NullPointerException)) mix(thrown.getMessage());
}
static String cut(String text) { return text.length() > 40 ? text.substring(20, 40) : text; }
interface Sized { default int size(int of) { return of + 1; } }`;

const fieldName = (prefix, type) => prefix + type[0].toUpperCase() + type.slice(1).replace("[]", "s");

class Generator extends Chooser {
  /** The local variables in sight. Loop counters are fixed, so that loops end. */
  variables = [];
  /** The jumps that could stand here. */
  jumps = [];
  methods = [];
  names = 0;

  /** Runs `make` with more variables and jumps in sight, or with `jumps: null`, none of the outer jumps. */
  within({ variables = [], jumps = [] }, make) {
    const outer = { variables: this.variables, jumps: this.jumps };
    this.variables = [...outer.variables, ...variables];
    this.jumps = jumps ? [...outer.jumps, ...jumps] : [];
    const text = make();
    Object.assign(this, outer);
    return text;
  }

  literal(type) {
    if (type === "boolean") return this.pick(["true", "false"]);
    if (type === "String") return this.pick(['""', '"a"', '"Aa"', '"BB"', '"\\u6f22"']);
    if (type === "Node") return `new ${this.pick(CLASSES)}()`;
    if (type === "Node[]")
      return `((Node[]) new ${this.pick(["Node", "Left"])}[] {new Leaf(), new Left(), new Left()})`;
    if (type.endsWith("[]")) return `new ${type.slice(0, -2)}[${3 + this.below(3)}]`;
    return `((${type}) ${this.below(3) ? this.pick(EDGES[type] ?? EDGES.int) : this.below(2000) - 1000})`;
  }

  /** Something that can be assigned to. */
  place(type, depth) {
    const locals = this.variables.filter((variable) => variable.type === type && !variable.isFixed);
    const choice = this.below(depth > 0 ? 7 : 4);
    if (choice < 3 && locals.length > 0) return this.pick(locals).name;
    if (choice === 4) return `(${this.value("Node", depth - 1)}).${fieldName("own", type)}`;
    if (choice < 5 || !TYPES.includes(`${type}[]`)) return fieldName("shared", type);
    const index = this.below(12) ? `${this.value("int", depth - 1)} & ${this.pick([1, 2])}` : this.below(7) - 1;
    return `(${this.value(`${type}[]`, depth - 1)})[${index}]`;
  }

  value(type, depth) {
    const inner = (wanted = type) => this.value(wanted, depth - 1);
    if (depth <= 0) {
      const locals = this.variables.filter((variable) => variable.type === type);
      if (locals.length > 0 && this.below(2)) return this.pick(locals).name;
      return this.below(2) ? this.place(type, 0) : this.literal(type);
    }
    const forms = [
      () => this.place(type, depth),
      () => this.value(type, 0),
      () => `(${this.place(type, depth - 1)} = ${inner()})`,
      () => `(${inner("boolean")} ? ${inner()} : ${inner()})`,
      () => this.call(type, depth) ?? inner(),
      () => (this.below(4) ? inner() : this.switchValue(type, depth)),
    ];
    return this.pick([...forms, ...this.operations(type, depth, inner)])();
  }

  operations(type, depth, inner) {
    const binary = (operators, types) => () =>
      `(${inner(this.pick(types))} ${this.pick(operators.split(" "))} ${inner(this.pick(types))})`;
    if (type === "boolean") {
      return [
        binary("< <= > >= == !=", NUMBERS),
        binary("< <= > >= == !=", [this.pick(NUMBERS)]),
        binary("&& || & | ^ ==", ["boolean"]),
        () => `(!${inner()})`,
        () => `((Object) ${inner("Node")} == ${inner("Node")})`,
        () => `((Object) ${inner("Node")} instanceof ${this.pick([...CLASSES, "Sized"])})`,
      ];
    }
    if (type === "String") return [() => `cut(${inner()} + ${inner(this.pick(PRIMITIVES))} + ${inner()})`];
    if (type === "Node") {
      const made = () => `new ${this.pick(CLASSES)}(${inner("long")}, ${inner()}, ${inner()})`;
      return [made, made, () => (this.below(5) ? made() : `((Node) (Left) (Node) ${inner()})`)];
    }
    if (type.endsWith("[]")) {
      const element = type.slice(0, -2);
      return [
        () => `new ${type} {${inner(element)}, ${inner(element)}, ${inner(element)}}`,
        () => `(${inner()}).clone()`,
        () => `(new ${element}[2][3 + ${inner("int")} % 5])[1]`,
      ];
    }
    const numbers = [
      binary("+ - * / %", NUMBERS),
      binary("+ - *", [type]),
      binary("& | ^ << >> >>>", INTEGERS),
      () => `(${inner(this.pick(INTEGERS))} ${this.pick(["/", "%"])} ${this.literal(this.pick(INTEGERS))})`,
      () => `(-${inner()})`,
      () => `(~${inner(this.pick(INTEGERS))})`,
      () => inner(this.pick(NUMBERS)),
      () => `(${this.update(type, depth - 1)})`,
      () => `Math.${this.pick(["min", "max"])}(${inner()}, ${inner()})`,
      () => `Math.${this.pick(["abs", "sqrt", "floor", "rint", "round"])}(${inner()})`,
      () => `Long.${this.pick(["bitCount", "numberOfLeadingZeros", "reverseBytes"])}(${inner("long")})`,
      () => `(${inner(`${this.pick(PRIMITIVES)}[]`)}).length`,
      () => `(${inner("Node")}).weigh(${inner("double")}, ${inner("Node")})`,
      () => `((Sized) new ${this.pick(["Right", "Leaf"])}()).size(${inner("int")})`,
    ];
    return numbers.map((make) => () => `((${type}) ${make()})`);
  }

  update(type, depth) {
    const [place, step] = [this.place(type, depth), this.pick(["++", "--"])];
    if (this.below(3) === 0) return this.pick([place + step, step + place]);
    const isBitwise = INTEGERS.includes(type) && this.below(2);
    const operator = this.pick((isBitwise ? "& | ^ << >> >>>" : "+ - * + - * / %").split(" "));
    return `${place} ${operator}= ${this.value(this.pick(isBitwise ? INTEGERS : NUMBERS), depth)}`;
  }

  /** Only earlier methods are called, so there is no recursion. */
  call(type, depth) {
    const fitting = this.methods.filter(({ result }) => result === type);
    if (fitting.length === 0) return undefined;
    const { name, parameters } = this.pick(fitting);
    return `${name}(${parameters.map((parameter) => this.value(parameter.type, depth - 1)).join(", ")})`;
  }

  /** Runs statements while operands wait. javac crashes on a `try` above a wide operand, so `nesting` is mostly 0. */
  switchValue(type, depth, nesting = 0) {
    const inner = (wanted) => this.value(wanted, depth - 1);
    const block = this.within({ jumps: null }, () => this.block(nesting));
    const name = `v${this.names++}`;
    const arms = `case 0 -> ${inner(type)};\ndefault -> {\n${block}\n${type} ${name} = ${inner(type)}; yield ${name};\n}`;
    return `(switch (${inner("int")} & 1) {\n${arms}\n})`;
  }

  block(depth, scope = {}) {
    return this.within(scope, () => `{\n${this.several(4, () => this.statement(depth)).join("\n")}\n}`);
  }

  statement(depth) {
    const type = this.pick(this.below(2) ? NUMBERS : TYPES);
    const name = `v${this.names++}`;
    const simple = [
      () => {
        const text = `${type} ${name} = ${this.value(type, 2)};`;
        this.variables.push({ name, type });
        return text;
      },
      () => `${this.place(type, 1)} = ${this.value(type, 3)};`,
      () => `${this.update(this.pick(NUMBERS), 2)};`,
      () => `mix(${this.value(this.pick([...NUMBERS, "boolean", "String", "Node"]), 3)});`,
      () => `if (${this.value("boolean", 2)}) ${this.pick([...this.jumps, "mix(5);"])}`,
      () => this.pick(this.variables.map((variable) => this.report(variable.type, variable.name)).concat(";")),
      () => this.rareStatement(),
    ];
    return depth > 0 && this.below(2) ? this.compound(depth - 1, name) : this.pick(simple)();
  }

  rareStatement() {
    const effect = this.pick([
      'throw new IllegalStateException("thrown");',
      `${this.place("Node", 1)} = null;`,
      // Enough garbage for a collection, and then objects that overwrite whatever it wrongly frees.
      "{ for (int n = 0; n < 6; n++) garbage = new byte[1 << 20]; for (int n = 0; n < 99; n++) garbage = new Leaf(); }",
    ]);
    return `if (steps % 5 == ${this.below(5)}) ${effect}`;
  }

  compound(depth, name) {
    const block = () => this.block(depth);
    const variables = [{ name, type: "int", isFixed: true }];
    const loop = () => this.block(depth, { variables, jumps: [`break at${name};`, `continue at${name};`] });
    const caught = (fault) => `catch (${fault}Exception e${name}) { mix(e${name});\n${block()} }`;
    const arm = (label) => `${label}: ${block()} ${this.pick(["", "break;"])}`;
    const choose = (key, labels) => `switch (${key}) {\n${[...labels, "default"].map(arm).join("\n")}\n}`;
    const rounds = 1 + this.below(5);
    return this.pick([
      () => `if (${this.value("boolean", 2)}) ${block()} else ${block()}`,
      () => `at${name}: for (int ${name} = 0; ${name} < ${rounds}; ${name}++) ${loop()}`,
      () =>
        `{ int ${name} = ${rounds}; at${name}: do ${loop()} while (--${name} > 0 && ${this.value("boolean", 1)}); }`,
      () => `at${name}: ${this.block(depth, { jumps: [`break at${name};`] })}`,
      () => choose(`${this.value("int", 2)} % 4`, ["case -1", "case 0", `case ${this.pick([1, 1000])}`]),
      () => choose(this.value("String", 1), ['case "Aa"', 'case "BB"']),
      () => `try ${block()} ${caught("Runtime")}`,
      () => `try ${block()} ${caught(this.pick(FAULTS))} ${caught("Runtime")}`,
      () => `try ${block()} ${this.below(2) ? caught(this.pick(FAULTS)) : ""} finally ${this.block(0)}`,
      () => `synchronized (Main.class) ${block()}`,
      () => this.lambda(name),
      () => `mix(${this.value("int", 1)} + ${this.switchValue(this.pick(["int", "float"]), 1, 1)});`,
    ])();
  }

  /** The body sees only what it captures, since other variables may change. */
  lambda(name) {
    const type = this.pick(TYPES);
    const [captured, outer] = [this.value(type, 1), this.variables];
    this.variables = [{ name, type, isFixed: true }];
    const body = this.within({ jumps: null }, () => this.block(1));
    this.variables = outer;
    return `{ ${type} ${name} = ${captured}; ((Runnable) () -> ${body}).run(); }`;
  }

  report(type, name) {
    if (type === "Node[]") return `for (Node each : ${name}) mix(each);`;
    return type.endsWith("[]") ? `mix(java.util.Arrays.hashCode(${name}));` : `mix(${name});`;
  }

  method(index) {
    const [name, result] = [`method${index}`, this.pick(this.below(2) ? NUMBERS : TYPES)];
    const parameters = this.several(6, (_, at) => ({ name: `p${at}`, type: this.pick(TYPES) }));
    const body = this.within({ variables: parameters }, () => {
      const [end, early] = [2, 1].map((depth) => `return ${this.value(result, depth)};`);
      const parts = this.several(3, () => this.block(2, { jumps: [early.includes("switch") ? ";" : early] }));
      const reports = parameters.map((parameter) => this.report(parameter.type, parameter.name));
      return [`if (++steps > 300) return ${this.literal(result)};`, ...parts, ...reports, end].join("\n");
    });
    this.methods.push({ name, result, parameters });
    return `static ${result} ${name}(${parameters.map(({ type, name }) => `${type} ${name}`).join(", ")}) {\n${body}\n}`;
  }

  classes() {
    const initial = (type) => (type.startsWith("Node") ? { Node: "this", "Node[]": "{this, this, this}" }[type] : null);
    const fields = TYPES.map((type) => `${type} ${fieldName("own", type)} = ${initial(type) ?? this.literal(type)};`);
    const members = (name) => `
${name}() {}
${name}(long number, Node first, Node second) { ownLong = number; ownNode = first; ownNodes[1] = second; }
long weigh(double by, Node other) { return ownInt += (long) by ^ other.ownLong + ${this.literal("long")}; }`;
    return `
static class Node {\n${fields.join("\n")}${members("Node")}\n}
static class Left extends Node {${members("Left")}\n}
static class Right extends Node implements Sized {${members("Right")}\n}
static class Leaf extends Left implements Sized {${members("Leaf")}
public int size(int of) { return Sized.super.size(of) + (int) super.weigh(of, this); }\n}`;
  }

  program() {
    const methods = Array.from({ length: METHODS }, (_, index) => this.method(index));
    const shared = TYPES.map((type) => [type, fieldName("shared", type)]);
    const runs = this.methods.map(({ name, parameters }) => {
      const call = `${name}(${parameters.map(({ type }) => this.literal(type)).join(", ")})`;
      return `run("${name}", () -> ${call});`;
    });
    return `public class Main {${SUPPORT}${this.classes()}
${shared.map(([type, name]) => `static ${type} ${name} = ${this.literal(type)};`).join("\n")}
${methods.join("\n")}
static void run(String name, Runnable method) {
for (int round = 0; round < 4; round++) {
steps = round;
try { method.run(); } catch (RuntimeException thrown) { mix(thrown); }
${shared.map(([type, name]) => this.report(type, name)).join("\n")}
${["Node", "Node[]"].map((type) => `${fieldName("shared", type)} = ${this.literal(type)};`).join("\n")}
}
System.out.println(name + " " + digest);
}
public static void main(String[] args) {\n${runs.join("\n")}\n}
}\n`;
  }
}

export function generateJava(seed) {
  return new Generator(seed).program();
}
