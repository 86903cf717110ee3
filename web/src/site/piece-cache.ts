// The pieces of the site that this browser has downloaded, kept unpacked. A piece is named by its
// hash, so it is never stale, and a broken download goes on from the piece where it broke.

import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex } from "@noble/hashes/utils.js";
import { type DBSchema, type IDBPDatabase, openDB } from "idb";
import { XzReadableStream } from "xz-decompress";
import type { Piece, Pieces } from "../../generated/types.ts";

/** One piece is unpacked while the next ones arrive. */
const DOWNLOADS_AT_ONCE = 3;
const PAUSES_BEFORE_RETRY = [300, 1500];
/** A connection that gives nothing for this long is taken for broken. */
const STALL_MILLISECONDS = 60_000;

/** Pieces up to this size are also held in memory, since every run reads them. */
const MOST_HELD_BYTES = 2 ** 16;

interface Schema extends DBSchema {
  pieces: { key: string; value: Blob };
  /** What the engine worked out and would rather not work out again. */
  derived: { key: string; value: Blob };
  /** The names of what has been used, which later versions of the site bring along. */
  used: { key: string; value: true };
}

export type DownloadFailure = "offline" | "refused" | "gone" | "damaged";

const MESSAGES: Record<DownloadFailure, string> = {
  offline: "it has not been downloaded yet, and the site cannot be reached",
  refused: "the site answered with an error in place of a download",
  gone: "the site has been updated; reload the page",
  damaged: "what the site sent does not have the right hash",
};

export class DownloadError extends Error {
  constructor(readonly failure: DownloadFailure) {
    super(MESSAGES[failure]);
  }
}

/** Told how many bytes of how many have arrived. */
export type OnBytes = (loaded: number, total: number) => void;

export function sizeOf(pieces: Pieces): number {
  return pieces.reduce((sum, piece) => sum + piece.size, 0);
}

export class PieceCache {
  private wasRefused = false;
  private database?: Promise<IDBPDatabase<Schema>>;
  /** Small pieces, and those that storage refused. */
  private readonly held = new Map<string, Blob>();
  private readonly downloads = new Map<string, { blob: Promise<Blob>; listeners: Set<(loaded: number) => void> }>();

  /** Everything works without storage too, only not offline; `onRefused` is then called, once. */
  constructor(
    private readonly root: URL,
    private readonly onRefused: () => void = () => {},
  ) {}

  /** The contents of some pieces, downloading those that are missing. */
  async get(pieces: Pieces, onBytes?: OnBytes): Promise<Blob> {
    const blobs = await Promise.all(pieces.map((piece) => this.find(piece)));
    const missing = [...pieces.entries()].filter(([index]) => !blobs[index]);
    const loaded = pieces.map((piece, index) => (blobs[index] ? piece.size : 0));
    const lane = async (): Promise<void> => {
      for (let next = missing.shift(); next; next = missing.shift()) {
        const [index, piece] = next;
        blobs[index] = await this.download(piece, (bytes) => {
          loaded[index] = bytes;
          onBytes?.(
            loaded.reduce((sum, part) => sum + part),
            sizeOf(pieces),
          );
        });
      }
    };
    await Promise.all(Array.from({ length: DOWNLOADS_AT_ONCE }, lane));
    return new Blob(blobs as Blob[]);
  }

  async json<T>(pieces: Pieces): Promise<T> {
    return JSON.parse(await (await this.get(pieces)).text());
  }

  /** The hashes of the pieces that are here. */
  async kept(): Promise<Set<string>> {
    return new Set(await this.attempt((all) => all.getAllKeys("pieces")));
  }

  async cacheGet(key: string): Promise<Uint8Array | undefined> {
    return this.attempt(async (all) => {
      const blob = await all.get("derived", key);
      return blob && new Uint8Array(await blob.arrayBuffer());
    });
  }

  async cachePut(key: string, value: Uint8Array): Promise<void> {
    const blob = new Blob([value as Uint8Array<ArrayBuffer>]);
    await this.attempt((all) => all.put("derived", blob, key));
  }

  async markUsed(name: string): Promise<void> {
    await this.attempt((all) => all.put("used", true, name));
  }

  async used(): Promise<string[]> {
    return (await this.attempt((all) => all.getAllKeys("used"))) ?? [];
  }

  async forget(hashes: string[]): Promise<void> {
    await this.attempt((all) => Promise.all(hashes.map((hash) => all.delete("pieces", hash))));
  }

  async forgetDerived(): Promise<void> {
    await this.attempt((all) => all.clear("derived"));
  }

  private open(): Promise<IDBPDatabase<Schema>> {
    this.database ??= openDB<Schema>(`wasmjudge shelf ${this.root.pathname}`, 1, {
      upgrade(database) {
        for (const name of ["pieces", "derived", "used"] as const) database.createObjectStore(name);
      },
      // The site's data was cleared, and with it the contents of every blob that was read from there.
      terminated: () => {
        this.database = undefined;
        this.held.clear();
      },
    });
    return this.database;
  }

  private async find({ sha256 }: Piece): Promise<Blob | undefined> {
    const blob = this.held.get(sha256) ?? (await this.attempt((all) => all.get("pieces", sha256)));
    if (blob && blob.size <= MOST_HELD_BYTES) this.held.set(sha256, blob);
    return blob;
  }

  private async attempt<T>(action: (database: IDBPDatabase<Schema>) => Promise<T>): Promise<T | undefined> {
    try {
      return await action(await this.open());
    } catch {
      if (!this.wasRefused) this.onRefused();
      this.wasRefused = true;
      return undefined;
    }
  }

  private download(piece: Piece, onLoaded: (loaded: number) => void): Promise<Blob> {
    let download = this.downloads.get(piece.sha256);
    if (!download) {
      const listeners = new Set<(loaded: number) => void>();
      const blob = this.bring(piece, (loaded) => {
        for (const listener of listeners) listener(loaded);
      });
      download = { blob: blob.finally(() => this.downloads.delete(piece.sha256)), listeners };
      this.downloads.set(piece.sha256, download);
    }
    download.listeners.add(onLoaded);
    return download.blob;
  }

  private async bring(piece: Piece, onLoaded: (loaded: number) => void): Promise<Blob> {
    const packed = (await this.fetchWithRetries(piece, onLoaded)).stream();
    const stream =
      piece.codec === "xz" ? new XzReadableStream(packed) : packed.pipeThrough(new DecompressionStream("gzip"));
    const blob = await new Response(stream).blob();
    const isStored = await this.attempt((all) => all.put("pieces", blob, piece.sha256));
    if (!isStored) this.held.set(piece.sha256, blob);
    return blob;
  }

  private async fetchWithRetries(piece: Piece, onLoaded: (loaded: number) => void): Promise<Blob> {
    for (let tries = 0; ; tries++) {
      try {
        return await this.fetchChecked(piece, tries > 0 ? "reload" : "default", onLoaded);
      } catch (error) {
        const known = error instanceof DownloadError ? error : new DownloadError("offline");
        const pause = PAUSES_BEFORE_RETRY[tries];
        if (pause === undefined || known.failure === "gone" || !navigator.onLine) throw known;
        await new Promise((resolve) => setTimeout(resolve, pause));
      }
    }
  }

  private async fetchChecked(piece: Piece, cache: RequestCache, onLoaded: (loaded: number) => void): Promise<Blob> {
    const stalled = new AbortController();
    let timer = setTimeout(() => stalled.abort(), STALL_MILLISECONDS);
    try {
      const response = await fetch(new URL(`data/${piece.sha256}.bin`, this.root), { cache, signal: stalled.signal });
      // Some hosts answer for a missing file with the front page.
      const isFrontPage = response.ok && response.headers.get("Content-Type")?.startsWith("text/html");
      if (response.status === 404 || isFrontPage) throw new DownloadError("gone");
      if (!response.ok || !response.body) throw new DownloadError("refused");
      const [reader, hash, parts] = [response.body.getReader(), sha256.create(), [] as BlobPart[]];
      for (let loaded = 0, read = await reader.read(); !read.done; read = await reader.read()) {
        clearTimeout(timer);
        timer = setTimeout(() => stalled.abort(), STALL_MILLISECONDS);
        loaded += read.value.length;
        if (loaded > piece.size) throw new DownloadError("damaged");
        hash.update(read.value);
        parts.push(read.value);
        onLoaded(loaded);
      }
      if (bytesToHex(hash.digest()) !== piece.sha256) throw new DownloadError("damaged");
      return new Blob(parts);
    } finally {
      clearTimeout(timer);
      stalled.abort();
    }
  }
}
