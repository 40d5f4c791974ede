import { newId } from "../lib/id";
import { stored } from "../lib/storage";

const saved = stored("localStorage", "client");

/** Names this browser in its changes. With sign-in off, that is how undo tells its work from other people's. */
export function clientId(): string {
  if (!saved.get()) saved.set(newId());
  return saved.get();
}
