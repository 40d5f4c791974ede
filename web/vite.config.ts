import react from "@vitejs/plugin-react";
import { defineConfig } from "vite";

export default defineConfig({
  plugins: [react()],
  build: {
    emptyOutDir: true,
    // The content security policy refuses fonts in `data:` URLs.
    assetsInlineLimit: 0,
    reportCompressedSize: false,
  },
  server: {
    // The origin is kept so that the gateway sees the page and the API as one site.
    proxy: {
      "/v1": { target: process.env.CHARRETTE_SERVER ?? "http://127.0.0.1:7420", changeOrigin: false },
    },
    fs: { allow: [".", "../shared/diagram", "../shared/scan/wanted.json"] },
  },
});
