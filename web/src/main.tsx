import "./ui/base.css";
import "./ui/controls.css";
import { StrictMode } from "react";
import { createRoot } from "react-dom/client";
import { App } from "./App";
import { lookVariables } from "./canvas/look";
import { ignoreRepeatClicks } from "./ui/repeatClicks";

ignoreRepeatClicks();
for (const [name, value] of Object.entries(lookVariables))
  document.documentElement.style.setProperty(name, value);

const root = document.getElementById("root");
if (root) {
  createRoot(root).render(
    <StrictMode>
      <App />
    </StrictMode>,
  );
}
