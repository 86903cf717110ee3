// Lets a component show something that is read from the student's stored work.

import { useSignal, useSignalEffect } from "@preact/signals";
import { catalog } from "../state/context.ts";
import { currentWork, type Work } from "../state/work.ts";

/** It is read again whenever the history or the site changes, and is never that of the student before. */
export function useWork<T>(read: (work: Work) => Promise<T>): T | undefined {
  const found = useSignal<{ work: Work; value: T } | undefined>(undefined);
  useSignalEffect(() => {
    const work = currentWork.value;
    work.attempts.changes.value;
    catalog.value;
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
