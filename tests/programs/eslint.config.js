import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  { languageOptions: { globals: globals.nodeBuiltin } },
  // These hold code that runs in the browser.
  { files: ["pages/*", "{excalidraw,reactflow}.test.js"], languageOptions: { globals: globals.browser } },
];
