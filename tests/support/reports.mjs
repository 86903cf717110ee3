export const LANGUAGES = { ".c": "c", ".cpp": "cpp", ".py": "python", ".js": "javascript", ".wat": "wasm" };

/** A report less what may differ between hosts: real time, and the words for where it was judged. */
export function hostIndependent({ provenance, summary, cases, ...report }) {
  return { ...report, cases: cases.map(({ wall_time, secret, ...rest }) => rest) };
}
