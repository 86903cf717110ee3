// Which dialog is open.

import { type Signal, signal } from "@preact/signals";

export const openDialog: Signal<"code" | "account" | "offline" | "settings" | undefined> = signal(undefined);
