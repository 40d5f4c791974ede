// Over HTTP/1.1 a browser opens six connections to a server for all its tabs together, and each
// stream holds one. So the tabs share a few slots, which leaves the rest for ordinary requests.
const SLOTS = ["charrette.stream.1", "charrette.stream.2", "charrette.stream.3"] as const;

/**
 * Runs `stream` in a free slot, and resolves to false if there is none. With `insist` it takes
 * another tab's instead; the signal that `stream` gets aborts when that happens to this one.
 */
export async function inStreamSlot(
  insist: boolean,
  stream: (evicted: AbortSignal) => Promise<void>,
): Promise<boolean> {
  const eviction = new AbortController();
  // Locks need a secure context. Without them, tabs rely on hanging up while they are hidden.
  if (!isSecureContext) return stream(eviction.signal).then(() => true);

  const hold = async (lock: Lock | null) => {
    if (lock) await stream(eviction.signal);
    return lock !== null;
  };
  try {
    for (const slot of SLOTS) {
      if (await navigator.locks.request(slot, { ifAvailable: true }, hold)) return true;
    }
    return insist && (await navigator.locks.request(SLOTS[0], { steal: true }, hold));
  } catch (error) {
    if (error instanceof DOMException && error.name === "AbortError") return false;
    throw error;
  } finally {
    eviction.abort();
  }
}
