import { generateKeyPairSync, randomUUID } from "node:crypto";
import { once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";
import Provider, { type Configuration } from "oidc-provider";

export const CLIENT_ID = "charrette-web";
export const API = "https://charrette.test/api";

const NAMES: Record<string, string> = { ann: "Ann Adler", bo: "Bo Berg", cy: "Cy Cole" };
const LOGIN_PAGE = `<!doctype html><link rel="icon" href="data:,">
  <form method="post"><label>Login <input name="login"></label><button>Log in</button></form>`;

/** Opaque, as a real provider's are. */
export const subjectOf = (login: string) => `oidc|${Buffer.from(login).toString("hex")}`;

function claimsOf(sub: string) {
  const login = Buffer.from(sub.slice("oidc|".length), "hex").toString();
  return {
    sub,
    name: NAMES[login],
    email: `${login}@shop.test`,
    email_verified: true,
    oid: `staff-${login}`,
  };
}

/** A real OpenID provider on loopback. It rotates refresh tokens, and ends a sign-in that reuses one. */
export class Issuer {
  url = "";
  /** How long the next tokens last. */
  lifetimeSeconds = 600;
  renewals = 0;
  /** While set, it closes every connection. */
  down = false;
  private provider?: Provider;
  private readonly grants: string[] = [];
  private readonly server = createServer((request, response) => void this.handle(request, response));

  async start(): Promise<this> {
    await once(this.server.listen(0, "127.0.0.1"), "listening");
    this.url = `http://127.0.0.1:${(this.server.address() as AddressInfo).port}`;
    return this;
  }

  stop(): void {
    this.server.closeAllConnections();
    this.server.close();
  }

  /** Registers the app that is served at `origin` as a public client. */
  register(origin: string): void {
    this.provider = new Provider(this.url, this.configuration(origin));
    this.provider.on("grant.success", ({ oidc }) => {
      if (oidc.params?.grant_type === "refresh_token") this.renewals++;
    });
  }

  /** Ends everyone's sign-in, as an administrator would. */
  async revokeAll(): Promise<void> {
    for (const id of this.grants.splice(0)) await (await this.provider?.Grant.find(id))?.destroy();
  }

  private configuration(origin: string): Configuration {
    const key = generateKeyPairSync("rsa", { modulusLength: 2048 }).privateKey.export({ format: "jwk" });
    const [lifetime, hour] = [() => this.lifetimeSeconds, 3600];
    return {
      clients: [
        {
          client_id: CLIENT_ID,
          token_endpoint_auth_method: "none",
          grant_types: ["authorization_code", "refresh_token"],
          redirect_uris: [`${origin}/sign-in`],
          post_logout_redirect_uris: [`${origin}/`],
        },
      ],
      jwks: { keys: [{ ...key, kid: "k1" }] },
      cookies: { keys: [randomUUID()] },
      claims: { openid: ["sub"], profile: ["name"], email: ["email", "email_verified"] },
      conformIdTokenClaims: false,
      findAccount: (_, accountId) => ({ accountId, claims: () => claimsOf(accountId) }),
      extraTokenClaims: (_, token) => ("accountId" in token ? claimsOf(token.accountId) : undefined),
      issueRefreshToken: () => true,
      clientBasedCORS: (_, from) => from === origin,
      ttl: {
        AccessToken: lifetime,
        IdToken: lifetime,
        RefreshToken: hour,
        Interaction: hour,
        Session: hour,
        Grant: hour,
      },
      features: {
        // Its own pages load a font from the internet.
        devInteractions: { enabled: false },
        rpInitiatedLogout: {
          logoutSource: (context, form) => {
            context.body = `${form}<button form="op.logoutForm" name="logout" value="yes">Log out</button>`;
          },
        },
        revocation: { enabled: true },
        resourceIndicators: {
          defaultResource: () => API,
          useGrantedResource: () => true,
          getResourceServerInfo: () => ({ scope: "", audience: API, accessTokenFormat: "jwt" }),
        },
      },
    };
  }

  private async handle(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const { provider } = this;
    if (!provider || this.down) request.socket.destroy();
    else if (request.url === "/favicon.ico") response.writeHead(204).end();
    else if (!request.url?.startsWith("/interaction/")) await provider.callback()(request, response);
    else if (request.method === "GET")
      response.writeHead(200, { "content-type": "text/html" }).end(LOGIN_PAGE);
    else
      await provider.interactionFinished(request, response, await this.logIn(provider, await text(request)));
  }

  private async logIn(provider: Provider, form: string) {
    const login = new URLSearchParams(form).get("login") ?? "";
    if (!NAMES[login]) return { error: "access_denied", error_description: "That account is closed" };
    const accountId = subjectOf(login);
    const grant = new provider.Grant({ accountId, clientId: CLIENT_ID });
    grant.addOIDCScope("openid profile email offline_access");
    const grantId = await grant.save();
    this.grants.push(grantId);
    return { login: { accountId }, consent: { grantId } };
  }
}
