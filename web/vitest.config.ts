import { defineConfig } from "vitest/config";
import { toml } from "./toml.config.ts";

export default defineConfig({
  plugins: [toml],
  test: { include: ["src/**/*.test.ts"], maxWorkers: 1, unstubGlobals: true },
});
