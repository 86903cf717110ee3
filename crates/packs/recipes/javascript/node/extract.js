// Cuts a file of tests down to one test and what it uses.
//
// A public test's file thus holds nothing of a secret one, and costs the same whichever other tests there are.

const AsyncFunction = (async () => {}).constructor;
const CONTINUATION = /^\s*(?:[.?:+*&|]|-(?!-)|(?:else|catch|finally)\b)/;
const DECLARATION = /^\s*(?:const|let|var|class|(?:async\s+)?function\*?)\s+([\w$]+)/;
const FILLING = /^\s*(?:for\s*\(.*?\)\s*\{?\s*)?([\w$]+)(?:\.(?:push|set|add)\(|(?:\[[^\]]*\]|\.[\w$]+)\s*=[^=])/;
const SET_UP = /^[^;{]*\bbefore(?:Each)?\b/;
const ONLY_COMMENTS = /^(?:\s|\/\/.*|\/\*(?:[^*]|\*(?!\/))*\*\/)*$/;

function parses(text) {
  try {
    AsyncFunction(text);
    return true;
  } catch {
    return false;
  }
}

/** The statements in a range of lines. Each ends at the first line after which it parses. */
function statementsIn(lines, from, to) {
  const statements = [];
  for (let [start, end] = [from, from + 1]; end <= to; end++) {
    const text = lines.slice(start, end).join("\n");
    const goesOn = CONTINUATION.test(lines[end] ?? "") && !ONLY_COMMENTS.test(text);
    if (end < to && (goesOn || !parses(text))) continue;
    if (!ONLY_COMMENTS.test(text)) statements.push({ start, end, text });
    start = end;
  }
  return statements;
}

/** A statement such as a `describe`, whose inner lines are statements too. */
function isBlock(lines, { start, end }) {
  const isBraced =
    end - start > 2 && lines[start].trimEnd().endsWith("{") && lines[end - 1].trimStart().startsWith("}");
  return isBraced && parses(lines.slice(start + 1, end - 1).join("\n"));
}

/**
 * The statements of a range that declare no test, and the others by each of their lines. Every cut is made from this.
 * `testLines` are the lines, from 1, through which any test was declared.
 */
function outlineOf(lines, testLines, from = 0, to = lines.length) {
  const holdsTest = (start, end) => lines.slice(start, end).some((_, index) => testLines.has(start + index + 1));
  const [shared, byLine] = [[], new Map()];
  for (const statement of statementsIn(lines, from, to)) {
    const { start, end } = statement;
    if (!holdsTest(start, end)) {
      shared.push(statement);
      continue;
    }
    const isGroup = holdsTest(start + 1, end - 1) && isBlock(lines, statement);
    if (isGroup) statement.inner = outlineOf(lines, testLines, start + 1, end - 1);
    for (let line = start + 1; line <= end; line++) byLine.set(line, statement);
  }
  return { lines, shared, byLine };
}

/** The pieces of an outline that are no part of another test. One that is `own` declares the test. */
function pieces({ lines, shared, byLine }, ownLines) {
  const own = new Set(ownLines.flatMap((line) => byLine.get(line) ?? []));
  const inOrder = [...shared, ...own].sort((one, other) => one.start - other.start);
  return inOrder.flatMap((statement) => {
    const { start, end, text, inner } = statement;
    if (!own.has(statement)) return [{ text, statement, declares: DECLARATION.exec(text)?.[1] }];
    if (!inner) return [{ text, own: byLine.get(ownLines[0]) === statement && statement }];
    return [{ text: lines[start] }, ...pieces(inner, ownLines), { text: lines[end - 1] }];
  });
}

/** `ownLines` are those through which this test was declared. */
function extract(outline, ownLines) {
  const all = pieces(outline, ownLines);
  const declared = new Set(all.map(({ declares }) => declares));
  for (const piece of all.filter(({ statement, declares }) => statement && !declares)) {
    const filled = FILLING.exec(piece.text)?.[1];
    if (declared.has(filled)) piece.declares = filled;
  }
  // One line may hold several statements, as the first does after TypeScript's types are stripped.
  const isOptional = ({ text, declares }) =>
    declares && !/;\s*\S/.test(text.split("\n")[0].replace(/\{.*\}|\/\/.*/, ""));
  const kept = new Set(all.filter((piece) => !isOptional(piece)));
  for (const { text } of kept) {
    const words = new Set(text.match(/[\w$]+/g));
    for (const piece of all) if (words.has(piece.declares)) kept.add(piece);
  }
  const source = all
    .filter((piece) => kept.has(piece))
    .map(({ text }) => `${text}\n`)
    .join("");
  const own = all.find((piece) => piece.own)?.own ?? { start: ownLines[0] - 1, end: ownLines[0] };
  const setUps = all.filter(({ text, statement }) => statement && SET_UP.test(text)).map(({ statement }) => statement);
  return { source, own, setUps };
}

module.exports = { extract, outlineOf };
