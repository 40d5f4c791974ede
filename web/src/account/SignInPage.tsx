import { useState } from "react";
import { credentials } from "../api/credentials";
import { MessagePage } from "../ui/pages";

export function SignInPage({ tokenRefused }: { tokenRefused: boolean }) {
  const [token, setToken] = useState("");
  return (
    <MessagePage title="Sign in" text="This server needs an access token. Whoever runs it can give you one.">
      <form
        className="sign-in"
        onSubmit={(event) => {
          event.preventDefault();
          credentials.use(token.trim().replace(/^bearer\s+/i, ""));
        }}
      >
        {tokenRefused && (
          <p className="callout danger" role="alert">
            That token was not accepted. It may have expired.
          </p>
        )}
        <label className="field">
          Access token
          {/* A header can carry nothing but printable ASCII. */}
          <input
            className="input"
            type="password"
            autoComplete="off"
            autoFocus
            required
            pattern="[ -~]+"
            value={token}
            onChange={(event) => setToken(event.target.value)}
          />
        </label>
        <button className="button primary">Sign in</button>
      </form>
    </MessagePage>
  );
}
