// Takes the browser through the steps that need no choice. The element #step says which one this page is.

const step = document.getElementById("step");
const { kind, nonce, secret, next } = step.dataset;
// The site's page looks for the secret under this name too. It cannot be in session storage: Chromium keeps a copy of
// that in each process, and a frame that comes back from the platform may land in one whose copy is out of date.
const PREFIX = "wasmjudge:launch:";
/** As long as a login and then its ticket last. */
const SECRET_MILLISECONDS = 15 * 60_000;
const PATIENCE_MILLISECONDS = 2000;

function kept(key) {
  try {
    return JSON.parse(localStorage.getItem(key));
  } catch {
    return null;
  }
}

function keepSecret() {
  try {
    const isOld = (key) => key.startsWith(PREFIX) && !(kept(key)?.until > Date.now());
    for (const key of Object.keys(localStorage).filter(isOld)) localStorage.removeItem(key);
    localStorage.setItem(PREFIX + nonce, JSON.stringify({ secret, until: Date.now() + SECRET_MILLISECONDS }));
    return true;
  } catch {
    return false;
  }
}

/** What one process has stored takes a moment to reach another. */
function prove() {
  const found = kept(PREFIX + nonce)?.secret ?? "";
  if (!found && performance.now() < PATIENCE_MILLISECONDS) return void setTimeout(prove, 50);
  step.elements.secret.value = found;
  step.submit();
}

/** Whoever comes back to a page through the history may be the next person at this machine. */
function closeOnReturn({ persisted }) {
  if (!persisted && performance.getEntriesByType("navigation")[0]?.type !== "back_forward") return;
  document.querySelector("main").replaceChildren(step);
  step.hidden = false;
}

if (kind === "login" && keepSecret()) {
  location.replace(next);
} else if (kind === "login") {
  step.hidden = true;
  document.getElementById("no-storage").hidden = false;
} else if (kind === "prove") {
  prove();
} else if (kind === "visit") {
  addEventListener("pageshow", closeOnReturn);
} else if (kind === "submit") {
  step.submit();
} else if (kind === "close") {
  (opener ?? parent).postMessage({ subject: "org.imsglobal.lti.close" }, "*");
}
