import "./ui/base.css";
import "./ui/controls.css";
import { StrictMode } from "react";
import { createRoot } from "react-dom/client";
import { credentials } from "./api/credentials";
import { CALLBACK_PATH } from "./api/oidc";
import { App } from "./App";
import { lookVariables } from "./canvas/look";
import { ignoreRepeatClicks } from "./ui/repeatClicks";
import { ignoreStrayKeys } from "./ui/strayKeys";

ignoreRepeatClicks();
ignoreStrayKeys();
for (const [name, value] of Object.entries(lookVariables))
  document.documentElement.style.setProperty(name, value);

window.addEventListener("storage", () => credentials.sync());
if (location.pathname === CALLBACK_PATH) await credentials.finishSignIn();

const root = document.getElementById("root");
if (root) {
  createRoot(root).render(
    <StrictMode>
      <App />
    </StrictMode>,
  );
}
