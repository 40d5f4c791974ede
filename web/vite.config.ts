import react from "@vitejs/plugin-react";
import { defineConfig } from "vite";
import { toml } from "./toml.config.ts";

export default defineConfig({
  plugins: [react(), toml],
  build: {
    emptyOutDir: true,
    // The content security policy refuses fonts in `data:` URLs.
    assetsInlineLimit: 0,
    // The first with `light-dark()`, which inline styles use too and so cannot be compiled away.
    cssTarget: ["chrome123", "firefox120", "safari17.5"],
    reportCompressedSize: false,
  },
  server: {
    // The origin is kept so that the gateway sees the page and the API as one site.
    proxy: {
      "^/(v1/|sign-in\\.json)": {
        target: process.env.CHARRETTE_SERVER ?? "http://127.0.0.1:7420",
        changeOrigin: false,
      },
    },
    fs: { allow: [".", "../shared/catalogue", "../shared/diagram", "../shared/scan/wanted.json"] },
  },
});
