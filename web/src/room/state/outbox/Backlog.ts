import type { Write } from "./write";
import type { WriteStore } from "./WriteStore";

/**
 * The writes to a room that the server has not stored, from every tab. This tab holds on to its own
 * until it has the server's answer itself, since its undo stack needs that. Storage has the others'.
 */
export class Backlog {
  private readonly own = new Map<string, Write>();
  /** The ids of writes that storage did not take. */
  private readonly unkept = new Set<string>();

  constructor(private readonly store?: WriteStore) {}

  /** Whether closing the tab would lose a write. */
  get atRisk(): boolean {
    return this.unkept.size > 0;
  }

  /** In the order that they were made. */
  list(): Write[] {
    const others = this.store?.list(new Set(this.own.keys())) ?? [];
    return [...this.own.values(), ...others].sort((a, b) => a.order - b.order);
  }

  /** False once another tab has settled or discarded it. */
  isOutstanding(id: string): boolean {
    return this.unkept.has(id) || Boolean(this.store?.has(id));
  }

  add(write: Write): void {
    this.own.set(write.id, write);
    if (this.store?.put(write)) this.unkept.delete(write.id);
    else this.unkept.add(write.id);
  }

  update(write: Write): void {
    if (this.own.has(write.id)) this.own.set(write.id, write);
    if (this.store?.has(write.id)) this.store.put(write);
  }

  /** Leaves it to storage, so that any tab can discard it. */
  setAside(refused: Write): void {
    if (this.isOutstanding(refused.id)) this.add(refused);
    if (!this.unkept.has(refused.id)) this.own.delete(refused.id);
  }

  delete(id: string): void {
    this.own.delete(id);
    this.unkept.delete(id);
    this.store?.delete(id);
  }
}
