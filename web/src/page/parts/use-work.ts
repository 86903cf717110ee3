// Lets a component show something that is read from the student's stored work.

import { useSignal, useSignalEffect } from "@preact/signals";
import { currentWork, type Work } from "../state/work.ts";

/** It is read again whenever the history changes, and is never that of the student before. */
export function useWork<T>(read: (work: Work) => Promise<T>): T | undefined {
  const found = useSignal<{ work: Work; value: T } | undefined>(undefined);
  useSignalEffect(() => {
    const work = currentWork.value;
    work.attempts.changes.value;
    let isLatest = true;
    void read(work).then((value) => {
      if (isLatest) found.value = { work, value };
    });
    return () => {
      isLatest = false;
    };
  });
  return found.value?.work === currentWork.value ? found.value.value : undefined;
}
