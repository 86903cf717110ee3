// Work that needs the server. It runs once at a time, and is tried again until it is done.

import { type Signal, signal } from "@preact/signals";

const FIRST_PAUSE_SECONDS = 2;
const LONGEST_PAUSE_SECONDS = 60;

export type Holdup = "unreachable" | "busy" | "code";

export class Later extends Error {
  constructor(
    readonly why: Holdup,
    readonly seconds: number = 0,
  ) {
    super(why);
  }
}

export class Errand {
  /** Why it stands still, if it does. */
  readonly holdup: Signal<Holdup | undefined> = signal(undefined);
  /** The pauses then stay short. */
  isUrgent = false;

  private pauseSeconds = FIRST_PAUSE_SECONDS;
  private timer?: number;
  private isBusy = false;
  private isWanted = false;

  constructor(private readonly action: () => Promise<void>) {}

  async run(): Promise<void> {
    this.isWanted = true;
    if (this.isBusy) return;
    [this.isBusy, this.isWanted] = [true, false];
    clearTimeout(this.timer);
    try {
      await this.action();
      this.noteProgress();
    } catch (error) {
      const later = error instanceof Later ? error : new Later("unreachable");
      this.holdup.value = later.why;
      if (later.why !== "code") this.retryLater(later.seconds);
    }
    this.isBusy = false;
    if (this.isWanted) await this.run();
  }

  noteProgress(): void {
    [this.holdup.value, this.pauseSeconds] = [undefined, FIRST_PAUSE_SECONDS];
  }

  private retryLater(leastSeconds: number): void {
    if (this.isUrgent) this.pauseSeconds = FIRST_PAUSE_SECONDS;
    // The spread keeps a class that lost its network together from coming back all at once.
    const spread = (Math.random() * this.pauseSeconds) / 2;
    this.timer = setTimeout(() => this.run(), 1000 * (Math.max(leastSeconds, this.pauseSeconds) + spread));
    this.pauseSeconds = Math.min(2 * this.pauseSeconds, LONGEST_PAUSE_SECONDS);
  }
}
