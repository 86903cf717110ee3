// The page's entry: opens the site, then draws it.

import { effect } from "@preact/signals";
import { render } from "preact";
import { App, Failure } from "./app.tsx";
import { openSite, QUERY } from "./state/context.ts";
import { deliver } from "./state/outbox.ts";
import { chosenLocale, theme } from "./state/preferences.ts";
import { watchForUpdates } from "./state/updates.ts";
import { loadWords } from "./words/index.ts";

effect(() => {
  document.documentElement.dataset.theme = QUERY.get("theme") ?? theme.value;
});

try {
  await Promise.all([openSite(), loadWords()]);
  render(<App />, document.body);
  chosenLocale.subscribe(() => void loadWords());
  addEventListener("online", deliver);
  void deliver();
  void watchForUpdates();
} catch (error) {
  render(<Failure error={error} />, document.body);
}
