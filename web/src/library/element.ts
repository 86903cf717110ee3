// `<wasm-judge problem="sum">`: one problem in any page. It is a frame of the site's own page, so
// the two pages' styles, keys and storage stay apart.

import { ROOT } from "../site/root.ts";

const NAME = "wasm-judge";
const PASSED_ON = ["language", "lang", "theme"];
const STYLE = `
  :host { display: block; height: 40rem; }
  :host([hidden]) { display: none; }
  iframe { display: block; box-sizing: border-box; width: 100%; height: 100%; border: 1px solid #8884; border-radius: 12px; }`;

export function defineElement(): void {
  if (customElements.get(NAME)) return;
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(STYLE);

  class WasmJudge extends HTMLElement {
    static readonly observedAttributes = ["problem", ...PASSED_ON];
    readonly #frame = Object.assign(document.createElement("iframe"), { allow: "clipboard-write", loading: "lazy" });

    constructor() {
      super();
      const root = this.attachShadow({ mode: "open" });
      root.adoptedStyleSheets = [sheet];
      root.append(this.#frame);
    }

    connectedCallback(): void {
      addEventListener("message", this.#relay);
    }

    disconnectedCallback(): void {
      removeEventListener("message", this.#relay);
    }

    attributeChangedCallback(): void {
      const [address, problem] = [new URL("?embed", ROOT), this.getAttribute("problem") ?? ""];
      for (const name of PASSED_ON)
        if (this.hasAttribute(name)) address.searchParams.set(name, `${this.getAttribute(name)}`);
      address.hash = `/problem/${encodeURIComponent(problem)}`;
      this.#frame.title = problem;
      if (this.#frame.src !== address.href) this.#frame.src = address.href;
    }

    readonly #relay = ({ source, data }: MessageEvent): void => {
      if (source !== this.#frame.contentWindow || data?.type !== "wasmjudge:report") return;
      this.dispatchEvent(new CustomEvent("report", { detail: data.report, bubbles: true }));
    };
  }
  customElements.define(NAME, WasmJudge);
}
