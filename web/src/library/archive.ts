// Reads files out of a problem's archive, in which they lie in the order of its cases.

/** Each read of a blob is a trip to another process, so small files are read many at a time. */
const BLOCK_BYTES = 2 ** 18;

export class Archive {
  private block?: { from: number; to: number; bytes: Promise<ArrayBuffer> };

  constructor(private readonly blob: Promise<Blob>) {}

  async read(start: number, end: number): Promise<Uint8Array> {
    const blob = await this.blob;
    if (end - start > BLOCK_BYTES) return new Uint8Array(await blob.slice(start, end).arrayBuffer());
    if (!this.block || start < this.block.from || end > this.block.to) {
      const to = start + BLOCK_BYTES;
      this.block = { from: start, to, bytes: blob.slice(start, to).arrayBuffer() };
    }
    const { from, bytes } = this.block;
    return new Uint8Array(await bytes, start - from, end - start);
  }
}
