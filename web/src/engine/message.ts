/** A message between the core and a runner: bytes that only Rust reads, and objects that go with them. */
export type Message = [Uint8Array, ...unknown[]];

/** A runner's answer, and whether it has grown too large to keep. */
export type Reply = { message: Message; spent: boolean } | { error: string };

/** Sending a module or a pack costs as much as a small case, so a runner is not sent those that it had last. */
export function withoutRepeats([bytes, ...parts]: Message, last?: Message): Message {
  return [bytes, ...parts.map((part, index) => (part === last?.[index + 1] ? null : part))];
}

export function withRepeats([bytes, ...parts]: Message, last?: Message): Message {
  return [bytes, ...parts.map((part, index) => part ?? last?.[index + 1])];
}

/** The parts of a message that are moved instead of copied. */
export function movable(message: Message): Transferable[] {
  return message.flatMap((part): Transferable[] => {
    if (part instanceof Uint8Array) return [part.buffer as ArrayBuffer];
    return part instanceof MessagePort ? [part] : [];
  });
}

export function movableOf(reply: Reply): Transferable[] {
  return "message" in reply ? movable(reply.message) : [];
}
