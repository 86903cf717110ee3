// The page's entry: opens the site, then draws it.

import { effect } from "@preact/signals";
import { type JSX, render } from "preact";
import { App, Failure } from "./app.tsx";
import { openSite, QUERY } from "./state/context.ts";
import { clearings } from "./state/database.ts";
import { endLaunchOnReturn, redeemTicket, takeTicket } from "./state/launch.ts";
import { raise } from "./state/notices.ts";
import { arriveFromFrame } from "./state/own-tab.ts";
import { chosenLocale, theme } from "./state/preferences.ts";
import { followServer } from "./state/sync.ts";
import { watchForUpdates } from "./state/updates.ts";
import { loadWords } from "./words/index.ts";

effect(() => {
  document.documentElement.dataset.theme = QUERY.get("theme") ?? theme.value;
});

function show(view: JSX.Element): void {
  const page = document.getElementById("page") ?? document.body;
  page.replaceChildren();
  render(view, page);
}

try {
  endLaunchOnReturn();
  takeTicket();
  await Promise.all([openSite(), loadWords()]);
  // This comes before any update, which may reload the page while the only answer for a ticket is on its way.
  await Promise.all([redeemTicket(), arriveFromFrame()]);
  addEventListener("hashchange", () => takeTicket() && void redeemTicket());
  show(<App />);
  chosenLocale.subscribe(() => void loadWords());
  clearings.subscribe((count) => count > 0 && raise("cleared"));
  followServer();
  void watchForUpdates();
} catch (error) {
  show(<Failure error={error} />);
}
