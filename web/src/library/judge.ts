// The judge that `wasmjudge.js` hands out, and that the site's own page uses.

import type { Site } from "../site/site.ts";
import type { Connection } from "./connection.ts";
import type { Task } from "./protocol.ts";
import type { Judge, JudgeRequest } from "./public.ts";
import { openStepper } from "./stepper.ts";

function taskOf({ problem, language, source, files, cases, ownCases }: JudgeRequest): Task {
  return { problem, language, source, files, cases, ownCases };
}

export function createJudge(site: Site, connection: Connection): Judge {
  return {
    problems: site.problems.map(({ id, title, tags }) => ({ id, title, tags })),
    languages: site.languages.map(({ id, name, starter, has_stepper }) => ({
      id,
      name,
      starter,
      hasStepper: has_stepper,
    })),
    judge: (request) => connection.call({ method: "judge", task: taskOf(request) }, request),
    explain: (request) =>
      connection.call({ method: "explain", task: taskOf(request), report: request.report }, request),
    stepper(request) {
      const call = { method: "stepper", task: taskOf(request), case: request.case } as const;
      return openStepper((port, signal) => connection.call(call, { ...request, port, signal }), request.signal);
    },
    warm: (request) => connection.call({ method: "warm", task: taskOf(request) }, request),
    diff: (expected, actual) => connection.call({ method: "diff", expected, actual }),
    close: () => connection.close(),
    console(request) {
      const { port1: line, port2: port } = new MessageChannel();
      line.onmessage = ({ data }: MessageEvent<Uint8Array>): void => request.onOutput(data);
      return {
        write: (text) => void (text && line.postMessage(new TextEncoder().encode(text))),
        end: () => line.postMessage(new Uint8Array()),
        report: connection.call({ method: "console", task: taskOf(request) }, { ...request, port }),
      };
    },
  };
}
