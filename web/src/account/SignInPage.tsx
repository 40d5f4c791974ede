import { useState } from "react";
import { credentials } from "../api/credentials";
import { beginSignIn, describeFailure, getProvider, type Provider } from "../api/oidc";
import { explain } from "../lib/notices";
import { useLoad } from "../lib/useLoad";
import { Failure } from "../ui/Failure";
import { LoadingPage, MessagePage } from "../ui/pages";
import { isTyping } from "../ui/strayKeys";

const KEPT = "Anything that you typed and have not sent is kept for your return.";
const NEEDS_TOKEN = "This server needs an access token. Whoever runs it can give you one.";

async function loadSettings() {
  return { provider: await getProvider() };
}

/** `refusal` says why the last token or sign-in was not accepted. */
export function SignInPage({ refusal }: { refusal: string }) {
  const { value, error, reload } = useLoad(loadSettings);
  // The rest of a sentence that this page cut short must not land in its controls.
  const [autoFocus] = useState(!isTyping());
  if (!value && error === undefined) return <LoadingPage />;
  const provider = value?.provider;
  const text = provider ? KEPT : `${NEEDS_TOKEN} ${refusal && KEPT}`;
  return (
    <MessagePage title="Sign in" text={text}>
      <div className="sign-in">
        {error !== undefined && <Failure error={error} onRetry={reload} />}
        {refusal && (
          <p className="callout danger" role="alert">
            {explain(new Error(refusal))}
          </p>
        )}
        {provider ? (
          <ProviderChoice provider={provider} autoFocus={autoFocus} />
        ) : (
          <TokenForm autoFocus={autoFocus} />
        )}
      </div>
    </MessagePage>
  );
}

function ProviderChoice({ provider, autoFocus }: { provider: Provider; autoFocus: boolean }) {
  const [failure, setFailure] = useState<Error>();
  const [typing, setTyping] = useState(false);
  const begin = () => void beginSignIn().catch((error: unknown) => setFailure(describeFailure(error)));
  return (
    <>
      {failure && (
        <p className="callout danger" role="alert">
          {explain(failure)}
        </p>
      )}
      <button className="button primary" autoFocus={autoFocus} onClick={begin}>
        Continue to {new URL(provider.issuer).hostname}
      </button>
      {typing ? (
        <TokenForm autoFocus />
      ) : (
        <button className="link" onClick={() => setTyping(true)}>
          Use an access token
        </button>
      )}
    </>
  );
}

function TokenForm({ autoFocus }: { autoFocus: boolean }) {
  const [token, setToken] = useState("");
  return (
    <form
      className="stack loose"
      onSubmit={(event) => {
        event.preventDefault();
        credentials.signInWith(token.trim().replace(/^bearer\s+/i, ""));
      }}
    >
      <label className="field">
        Access token
        {/* A header can carry nothing but printable ASCII. */}
        <input
          className="input"
          type="password"
          autoComplete="off"
          autoFocus={autoFocus}
          required
          pattern="[ -~]+"
          value={token}
          onChange={(event) => setToken(event.target.value)}
        />
      </label>
      <button className="button primary">Sign in</button>
    </form>
  );
}
