// What staff wrote on a student's submissions, each comment below the line that it is on.

import type { JSX } from "preact";
import type { Comment } from "../../../generated/types.ts";
import { AttemptSummary } from "../problem/attempt.tsx";
import type { Attempt } from "../state/records.ts";
import { t, timeInOwnZone } from "../words/index.ts";
import { nameOfStaff } from "./marks.tsx";

/** How many lines are shown on either side of one that has a comment. */
const CONTEXT_LINES = 6;

function placeOf({ file, line }: Comment): string | null {
  if (line === null) return file;
  return file === null ? t("result.goToLine", { line }) : t("result.lineIn", { line, file });
}

function Remark({ comment }: { comment: Comment }): JSX.Element {
  return (
    <div class="comment">
      <p class="aside">
        {[placeOf(comment), nameOfStaff(comment.by), timeInOwnZone(comment.at)].filter(Boolean).join(" · ")}
      </p>
      <p dir="auto">{comment.text}</p>
    </div>
  );
}

function Listing({ lines, comments }: { lines: string[]; comments: Comment[] }): JSX.Element {
  const byLine = Map.groupBy(comments, ({ line }) => line ?? 0);
  const isShown = (line: number): boolean => [...byLine.keys()].some((at) => Math.abs(at - line) <= CONTEXT_LINES);
  const rows = lines.map((text, index) => {
    const line = index + 1;
    if (!isShown(line))
      return (
        (line === 1 || isShown(line - 1)) && (
          <div key={line} class="gap" aria-hidden>
            ⋯
          </div>
        )
      );
    return (
      <div key={line} class={byLine.has(line) ? "commented" : undefined}>
        <div class="listed-line">
          <span class="aside">{line}</span> <code>{text}</code>
        </div>
        {byLine.get(line)?.map((comment) => (
          <Remark key={comment.number} comment={comment} />
        ))}
      </div>
    );
  });
  return <div class="listing">{rows}</div>;
}

function linesOf(attempt: Attempt | undefined, file: string | null): string[] {
  const source = attempt?.source ?? {};
  const text = typeof source === "string" ? source : new Map(Object.entries(source)).get(file ?? "");
  return text?.replace(/\r?\n$/, "").split(/\r?\n/) ?? [];
}

/** The submission is missing while it has not yet come from the server to this device. */
function OnSubmission({ attempt, comments }: { attempt?: Attempt; comments: Comment[] }): JSX.Element {
  const isOnLine = ({ file, line }: Comment): boolean => line !== null && line <= linesOf(attempt, file).length;
  const [onLines, onWhole] = [comments.filter(isOnLine), comments.filter((comment) => !isOnLine(comment))];
  return (
    <li class="stack">
      <div class="commented-head">
        {attempt ? <AttemptSummary attempt={attempt} version={null} /> : <strong>{t("history.submission")}</strong>}
      </div>
      {onWhole.map((comment) => (
        <Remark key={comment.number} comment={comment} />
      ))}
      {[...Map.groupBy(onLines, ({ file }) => file)].map(([file, onFile]) => (
        <div key={file}>
          {file !== null && <p class="label">{file}</p>}
          <Listing lines={linesOf(attempt, file)} comments={onFile} />
        </div>
      ))}
    </li>
  );
}

/** The submission with the latest comment is first. */
export function Comments({ comments, history }: { comments: Comment[]; history: Attempt[] }): JSX.Element {
  const bySubmission = Map.groupBy(comments.toReversed(), ({ submission }) => submission);
  return (
    <ul class="comments">
      {[...bySubmission].map(([id, own]) => (
        <OnSubmission
          key={id}
          attempt={history.find(({ delivery }) => delivery?.id === id)}
          comments={own.toReversed()}
        />
      ))}
    </ul>
  );
}
