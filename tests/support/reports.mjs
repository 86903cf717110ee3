export const LANGUAGES = {
  ".c": "c",
  ".cc": "cpp",
  ".cpp": "cpp",
  ".java": "java",
  ".py": "python",
  ".js": "javascript",
  ".ts": "typescript",
  ".wat": "wasm",
};

/**
 * A report less what may differ between hosts: real time, the words for where it was judged, and the
 * problem's fingerprint, which `wasmjudge test` does not take the time to work out.
 */
export function hostIndependent({ provenance, summary, cases, basis: { problem_sha256, ...basis }, ...report }) {
  return { ...report, basis, cases: cases.map(({ wall_time, secret, ...rest }) => rest) };
}
