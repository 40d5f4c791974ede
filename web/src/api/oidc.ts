// The OpenID Connect exchanges of a public client: authorization code with PKCE, renewal and sign-out.
import * as oauth from "oauth4webapi";
import { stored } from "../lib/storage";

export const CALLBACK_PATH = "/sign-in";

/** How the server is set up, from `/sign-in.json`. */
export interface Provider {
  issuer: string;
  clientId: string;
  scope: string;
  /** With one, the API takes access tokens for it. Without, it takes ID tokens. */
  audience: string | null;
}

/** What the provider has given for one sign-in. */
export interface Tokens {
  /** The one that the API takes. */
  token: string;
  /** By this browser's clock, which may differ from the provider's. */
  renewAt?: number;
  refreshToken?: string;
  idToken?: string;
}

/** What a tab remembers while it is away at the provider. */
interface Attempt {
  state: string;
  nonce: string;
  verifier: string;
  returnTo: string;
}

const TIMEOUT_MS = 10_000;
/** The part of a token's life after which it is renewed. */
const USED_UP = 0.8;
const attempt = stored("sessionStorage", "sign-in");

/** Unset if the server has none, and takes only tokens that are typed in. */
export async function getProvider(): Promise<Provider | undefined> {
  const response = await fetch("/sign-in.json", { signal: AbortSignal.timeout(TIMEOUT_MS) });
  if (!response.ok) throw new Error(`the server answered with status ${response.status}`);
  return ((await response.json()) as { provider: Provider | null }).provider ?? undefined;
}

/** Leaves this page for the provider's. */
export async function beginSignIn(): Promise<void> {
  if (!isSecureContext) throw new Error("signing in needs HTTPS, or localhost");
  const { provider, server } = await connect();
  const { state, nonce, verifier } = remember();
  const query = {
    response_type: "code",
    client_id: provider.clientId,
    redirect_uri: location.origin + CALLBACK_PATH,
    scope: provider.scope,
    state,
    nonce,
    code_challenge: await oauth.calculatePKCECodeChallenge(verifier),
    code_challenge_method: "S256",
    ...(provider.audience && { audience: provider.audience }),
  };
  goTo(server.authorization_endpoint ?? "", query);
}

/** Takes the provider's answer from the address, which becomes the one that the sign-in began at. */
export async function finishSignIn(): Promise<Tokens | undefined> {
  const [answer, begun] = [new URLSearchParams(location.search), attempt.get()];
  const { state, nonce, verifier, returnTo } = JSON.parse(begun || '{"returnTo": "/"}') as Attempt;
  attempt.set("");
  history.replaceState(null, "", returnTo);
  // A bookmark, or Back from the app.
  if (!begun) return undefined;

  const { provider, server, client, options } = await connect();
  const code = oauth.validateAuthResponse(server, client, answer, state);
  const callback = location.origin + CALLBACK_PATH;
  const response = await oauth.authorizationCodeGrantRequest(
    server,
    client,
    oauth.None(),
    code,
    callback,
    verifier,
    options,
  );
  const checks = { expectedNonce: nonce, requireIdToken: true };
  return tokensOf(provider, await oauth.processAuthorizationCodeResponse(server, client, response, checks));
}

/** Unset if the provider has ended the sign-in. Rejects if it could not be asked. */
export async function renew({ refreshToken = "", idToken }: Tokens): Promise<Tokens | undefined> {
  const { provider, server, client, options } = await connect();
  const response = await oauth.refreshTokenGrantRequest(server, client, oauth.None(), refreshToken, options);
  if ([400, 401, 403].includes(response.status)) return undefined;
  const fresh = tokensOf(provider, await oauth.processRefreshTokenResponse(server, client, response));
  if (!fresh.token) return undefined;
  return { ...fresh, refreshToken: fresh.refreshToken ?? refreshToken, idToken: fresh.idToken ?? idToken };
}

/** Ends the sign-in at the provider too, as far as that offers to. It may leave this page. */
export async function endSignIn({ refreshToken, idToken = "" }: Tokens): Promise<void> {
  const { provider, server, client, options } = await connect();
  // Not every provider lets a browser revoke, and that must not keep its session open.
  if (refreshToken && server.revocation_endpoint)
    await Promise.allSettled([oauth.revocationRequest(server, client, oauth.None(), refreshToken, options)]);
  if (!server.end_session_endpoint) return;
  goTo(server.end_session_endpoint, {
    client_id: provider.clientId,
    id_token_hint: idToken,
    post_logout_redirect_uri: `${location.origin}/`,
  });
}

/** The failure of an exchange, in the provider's own words if it gave any. */
export function describeFailure(error: unknown): Error {
  if (error instanceof oauth.AuthorizationResponseError || error instanceof oauth.ResponseBodyError)
    return new Error(`the provider said: ${error.error_description ?? error.error}`);
  const unreached = error instanceof TypeError || error instanceof DOMException;
  return error instanceof Error && !unreached ? error : new Error("the sign-in provider cannot be reached");
}

async function connect() {
  const provider = await getProvider();
  if (!provider) throw new Error("this server has no sign-in provider");
  const issuer = new URL(provider.issuer);
  const options = {
    signal: () => AbortSignal.timeout(TIMEOUT_MS),
    // The server accepts an issuer without TLS only on loopback.
    // eslint-disable-next-line @typescript-eslint/no-deprecated
    [oauth.allowInsecureRequests]: issuer.protocol === "http:",
  };
  const server = await oauth.processDiscoveryResponse(issuer, await oauth.discoveryRequest(issuer, options));
  // The server checks each token against its own clock, so a wrong one here need not keep anyone out.
  const client = { client_id: provider.clientId, [oauth.clockTolerance]: 24 * 60 * 60 };
  return { provider, server, client, options };
}

function remember(): Attempt {
  const begun = {
    state: oauth.generateRandomState(),
    nonce: oauth.generateRandomNonce(),
    verifier: oauth.generateRandomCodeVerifier(),
    returnTo: location.href,
  };
  attempt.set(JSON.stringify(begun));
  return begun;
}

function tokensOf({ audience }: Provider, response: oauth.TokenEndpointResponse): Tokens {
  const claims = oauth.getValidatedIdTokenClaims(response);
  const seconds = audience ? response.expires_in : claims && claims.exp - claims.iat;
  return {
    token: audience ? response.access_token : (response.id_token ?? ""),
    renewAt: seconds && Date.now() + seconds * 1000 * USED_UP,
    refreshToken: response.refresh_token,
    idToken: response.id_token,
  };
}

function goTo(endpoint: string, query: Record<string, string>): void {
  const url = new URL(endpoint);
  for (const [name, value] of Object.entries(query)) url.searchParams.set(name, value);
  location.assign(url);
}
