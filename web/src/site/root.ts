/** The site's address. Every bundle that asks lies in `app/HASH/`. */
export const ROOT: URL = new URL("../../", import.meta.url);
