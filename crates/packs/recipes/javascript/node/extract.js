// Cuts a file of tests down to one test and what it uses.
//
// A public test's file thus holds nothing of a secret one, and costs the same whichever other tests there are.

const AsyncFunction = (async () => {}).constructor;
const CONTINUATION = /^\s*(?:[.?:+*&|]|-(?!-)|(?:else|catch|finally)\b)/;
const DECLARATION = /^\s*(?:const|let|var|class|(?:async\s+)?function\*?)\s+([\w$]+)/;
const FILLING = /^\s*(?:for\s*\(.*?\)\s*\{?\s*)?([\w$]+)(?:\.(?:push|set|add)\(|(?:\[[^\]]*\]|\.[\w$]+)\s*=[^=])/;
const SET_UP = /^[^;{]*\bbefore(?:Each)?\b/;
const ONLY_COMMENTS = /^(?:\s|\/\/.*|\/\*(?:[^*]|\*(?!\/))*\*\/)*$/;

/** By the range of lines, since every test of a file needs the same ones. */
const statementsByRange = new Map();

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
  const key = `${from} ${to}`;
  if (statementsByRange.has(key)) return statementsByRange.get(key);
  const statements = [];
  for (let [start, end] = [from, from + 1]; end <= to; end++) {
    const text = lines.slice(start, end).join("\n");
    const goesOn = CONTINUATION.test(lines[end] ?? "") && !ONLY_COMMENTS.test(text);
    if (end < to && (goesOn || !parses(text))) continue;
    if (!ONLY_COMMENTS.test(text)) statements.push({ start, end, text });
    start = end;
  }
  statementsByRange.set(key, statements);
  return statements;
}

/** A statement such as a `describe`, whose inner lines are statements too. */
function isBlock(lines, { start, end }) {
  const isBraced =
    end - start > 2 && lines[start].trimEnd().endsWith("{") && lines[end - 1].trimStart().startsWith("}");
  return isBraced && parses(lines.slice(start + 1, end - 1).join("\n"));
}

/** The pieces of a range of lines that are no part of another test. One that is `own` declares the test. */
function pieces(lines, from, to, ownLines, otherLines) {
  return statementsIn(lines, from, to).flatMap((statement) => {
    const { start, end, text } = statement;
    const holds = (numbers) => numbers.some((line) => start < line && line <= end);
    if (!holds(ownLines)) return holds(otherLines) ? [] : [{ text, statement, declares: DECLARATION.exec(text)?.[1] }];
    const holdsInside = [...ownLines, ...otherLines].some((line) => start + 1 < line && line < end);
    if (!holdsInside || !isBlock(lines, statement)) return [{ text, own: holds([ownLines[0]]) && statement }];
    return [
      { text: lines[start] },
      ...pieces(lines, start + 1, end - 1, ownLines, otherLines),
      { text: lines[end - 1] },
    ];
  });
}

/** The numbers are those of the lines, from 1, through which this test and the others were declared. */
function extract(lines, ownLines, otherLines) {
  const all = pieces(lines, 0, lines.length, ownLines, otherLines);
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

module.exports = { extract };
