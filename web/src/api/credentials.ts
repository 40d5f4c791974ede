import { Model } from "../lib/model";
import { stored } from "../lib/storage";

/** The bearer token, if there is one. Behind a proxy that adds its own, none is ever asked for. */
class Credentials extends Model<{ token: string; refused: boolean }> {
  private readonly saved = stored("localStorage", "token");

  constructor() {
    super({ token: "", refused: false });
    this.set({ token: this.saved.get() });
  }

  use(token: string): void {
    this.saved.set(token);
    this.set({ token, refused: false });
  }

  /** Notes that the server answered 401 to `token`, unless it has been replaced since. */
  refuse(token: string): void {
    if (token === this.state.token) this.set({ refused: true });
  }
}

export const credentials = new Credentials();
