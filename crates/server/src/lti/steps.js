// Takes the browser through the steps that need no choice. The element #step says which one this page is.

const step = document.getElementById("step");
const { kind, nonce, secret, next } = step.dataset;
// The site's page looks for the secret under this name too.
const storageKey = `wasmjudge:launch:${nonce}`;

function keepSecret() {
  try {
    sessionStorage.setItem(storageKey, secret);
    return true;
  } catch {
    return false;
  }
}

function keptSecret() {
  try {
    return sessionStorage.getItem(storageKey) ?? "";
  } catch {
    return "";
  }
}

if (kind === "login" && keepSecret()) {
  location.replace(next);
} else if (kind === "login") {
  step.hidden = true;
  document.getElementById("no-storage").hidden = false;
} else if (kind === "prove") {
  step.elements.secret.value = keptSecret();
  step.submit();
} else if (kind === "submit") {
  step.submit();
} else if (kind === "close") {
  (opener ?? parent).postMessage({ subject: "org.imsglobal.lti.close" }, "*");
}
