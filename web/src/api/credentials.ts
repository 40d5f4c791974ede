import { sleep } from "../lib/async";
import { newId } from "../lib/id";
import { Model } from "../lib/model";
import { stored } from "../lib/storage";
import * as oidc from "./oidc";

interface CredentialsState {
  /** Changes when someone signs in or out in any tab, but not when a token is renewed. Empty without a token. */
  signIn: string;
  /** Why the user must sign in, if they must. Empty when there is nothing to say. */
  refusal?: string;
}

interface SignIn extends oidc.Tokens {
  id: string;
}

/** Local storage reaches other tabs a moment after a lock does. */
const SETTLE_MS = 500;

/** The bearer token that a browser's tabs share. Behind a proxy that adds its own, none is ever asked for. */
class Credentials extends Model<CredentialsState> {
  private readonly typed = stored("localStorage", "token");
  private readonly granted = stored("localStorage", "tokens");
  private renewal?: Promise<void>;

  constructor() {
    super({ signIn: "" });
    this.sync();
  }

  /** Takes up what another tab has done. */
  sync(): void {
    const signIn = this.current()?.id ?? "";
    if (signIn !== this.state.signIn) this.set({ signIn, refusal: signIn ? undefined : "" });
  }

  /** Whether the page no longer works for whoever had this sign-in. */
  hasEnded(signIn: string): boolean {
    return this.state.refusal !== undefined || signIn !== this.state.signIn;
  }

  /** Whether it is time to `refresh`. */
  get isOld(): boolean {
    return (this.current()?.renewAt ?? Infinity) <= Date.now();
  }

  /** Renews the token. If that fails, the old one may still serve. */
  async refresh(): Promise<void> {
    await this.renew(this.current()?.token ?? "").catch(() => undefined);
  }

  /** The token to send, which may be empty. Unset if that sign-in has ended. */
  tokenOf(signIn: string): string | undefined {
    this.sync();
    return signIn === this.state.signIn ? (this.current()?.token ?? "") : undefined;
  }

  /** Notes that the server answered 401 to `token`, unless it has been replaced since. */
  refuse(token: string, cause: { reason: string; message: string }): void {
    if (token !== this.tokenOf(this.state.signIn)) return;
    if (!token) this.set({ refusal: "" });
    else if (cause.reason === "TOKEN_EXPIRED") this.set({ refusal: "your sign-in has expired" });
    else if (token === this.typed.get()) this.set({ refusal: "that token was not accepted" });
    // The provider and the server are set up differently, and whoever runs them needs the cause.
    else this.set({ refusal: `the server did not accept the provider’s token (${cause.message})` });
  }

  signInWith(token: string): void {
    this.granted.set("");
    this.typed.set(token);
    this.set({ signIn: token, refusal: undefined });
  }

  /** Call it on the page that the provider sends the browser back to. */
  async finishSignIn(): Promise<void> {
    try {
      const tokens = await oidc.finishSignIn();
      if (tokens) this.keep({ ...tokens, id: newId() });
    } catch (error) {
      this.set({ refusal: oidc.describeFailure(error).message });
    }
  }

  async signOut(): Promise<void> {
    const held = this.current();
    this.typed.set("");
    this.granted.set("");
    this.sync();
    if (!held?.idToken) return;
    const refusal = "you are signed out here, but the provider could not be reached to end its own session";
    await oidc.endSignIn(held).catch(() => this.set({ refusal }));
  }

  private current(): SignIn | undefined {
    const [granted, typed] = [this.granted.get(), this.typed.get()];
    if (granted) return JSON.parse(granted) as SignIn;
    return typed ? { id: typed, token: typed } : undefined;
  }

  private keep(signIn: SignIn): void {
    this.typed.set("");
    this.granted.set(JSON.stringify(signIn));
    this.sync();
  }

  /**
   * Replaces a token if it can be, and rejects if the provider is out of reach. One tab renews at a time,
   * since a provider that sees a refresh token twice ends the sign-in.
   */
  async renew(stale: string): Promise<void> {
    if (!this.current()?.refreshToken) return;
    this.renewal ??= new Promise<void>((resolve, reject) => {
      const inTurn = async () => {
        const exchange = this.exchange(stale);
        exchange.then(() => resolve(), reject);
        if (await exchange) await sleep(SETTLE_MS);
      };
      navigator.locks.request("charrette.renewal", inTurn).catch(reject);
    }).finally(() => (this.renewal = undefined));
    await this.renewal;
  }

  /** Resolves to whether the provider was asked. */
  private async exchange(stale: string): Promise<boolean> {
    const held = this.current();
    if (held?.token !== stale || !held.refreshToken) return false;
    const fresh = await oidc.renew(held);
    if (this.current()?.id === held.id) this.keep({ ...held, refreshToken: undefined, ...fresh });
    return true;
  }
}

export const credentials = new Credentials();
