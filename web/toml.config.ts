import { parse } from "smol-toml";
import type { Plugin } from "vite";

/** Lets the app import the catalogue's own TOML files, so that it knows what the server knows. */
export const toml: Plugin = {
  name: "toml",
  transform: {
    filter: { id: /\.toml$/ },
    handler: (text) => ({
      code: `export default ${JSON.stringify(parse(text))}`,
      moduleType: "js",
      map: null,
    }),
  },
};
