// A page of ./pages, bundled with the real packages and opened in Chromium with no network.

import { mkdir } from "node:fs/promises";
import { join } from "node:path";

import { build } from "esbuild";
import { chromium } from "playwright-core";

const origin = "http://127.0.0.1";
const html = `<link rel="stylesheet" href="/page.css"><body style="margin:0">
  <div id="root" style="height:100vh"></div><script type="module" src="/page.js"></script>`;

/** Gives `use` the page. `alias` swaps packages, and `assets` is a folder to serve beside it. */
export async function withPage(name, { alias, assets }, use) {
  const { outputFiles } = await build({
    entryPoints: { page: join(import.meta.dirname, "pages", name) },
    absWorkingDir: import.meta.dirname,
    alias,
    bundle: true,
    conditions: ["production"],
    define: { "process.env.NODE_ENV": '"production"' },
    format: "esm",
    loader: { ".woff2": "empty" },
    outdir: "/",
    write: false,
  });
  const browser = await chromium.launch({
    executablePath: process.env.CHARRETTE_CHROMIUM ?? "/usr/bin/chromium",
  });
  try {
    const page = await browser.newPage({ viewport: { width: 1600, height: 900 } });
    await page.route("**", (route) => {
      const url = new URL(route.request().url());
      const built = outputFiles.find(({ path }) => path === url.pathname);
      const contentType = url.pathname.endsWith(".css") ? "text/css" : "text/javascript";
      if (url.origin !== origin) return route.abort();
      if (url.pathname === "/") return route.fulfill({ contentType: "text/html", body: html });
      if (built) return route.fulfill({ contentType, body: built.text });
      return assets ? route.fulfill({ path: join(assets, url.pathname) }) : route.abort();
    });
    await page.goto(origin);
    await use(page);
  } finally {
    await browser.close();
  }
}

/** Saves a picture of the page, if CHARRETTE_SCREENSHOTS names a folder. */
export async function screenshot(page, name) {
  const folder = process.env.CHARRETTE_SCREENSHOTS;
  if (!folder) return;
  await mkdir(folder, { recursive: true });
  await page.screenshot({ path: join(folder, `${name}.png`) });
}
