/** A message between the core and a runner: bytes that only Rust reads, and objects that go with them. */
export type Parcel = [Uint8Array, ...unknown[]];

/** A runner's answer, and whether it has grown too large to keep. */
export type Reply = { parcel: Parcel; spent: boolean } | { error: string };

/** The parts of a parcel that are moved instead of copied. */
export function movable(parcel: Parcel): Transferable[] {
  return parcel.flatMap((part): Transferable[] => {
    if (part instanceof Uint8Array) return [part.buffer as ArrayBuffer];
    return part instanceof MessagePort ? [part] : [];
  });
}
