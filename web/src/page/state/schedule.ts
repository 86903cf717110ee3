// When the page looks for news.

const INTERVAL_MILLISECONDS = 60_000;

/** Calls `check` whenever the student or the network comes back, and now and then while the page is in sight. */
export function whileInUse(check: () => unknown): void {
  const ifInSight = (): void => void (document.hidden || check());
  addEventListener("online", check);
  addEventListener("hashchange", check);
  document.addEventListener("visibilitychange", ifInSight);
  setInterval(ifInSight, INTERVAL_MILLISECONDS);
}
