import { test as base, type BrowserContext, expect } from "@playwright/test";
import { App } from "./app";
import { Issuer } from "./issuer";
import { Provider } from "./provider";
import { NetworkProxy } from "./proxy";
import { Suite } from "./suite";

interface PerWorker {
  provider: Provider;
  /** A suite whose model is `provider`. */
  suite: Suite;
}

interface PerTest {
  /** A tab on `suite`. */
  app: App;
  /** Opens another browser, which shares nothing with the first, on a suite or on a proxy to one. */
  newBrowser: (server: { url: string }) => Promise<App>;
  /** Starts a proxy to a suite, for the test to break. The console may then complain of the network. */
  newProxy: (suite: Suite) => Promise<NetworkProxy>;
  /** Starts a suite for this test alone. With no settings it uses the built-in designer. */
  newSuite: (settings?: Record<string, string>) => Promise<Suite>;
  /** An OpenID provider. */
  issuer: Issuer;
  /** Fails the test on any console warning, error or exception that it has not said it expects. */
  cleanConsole: { watch: (context: BrowserContext) => void; expect: (pattern: RegExp) => void };
}

export const test = base.extend<PerTest, PerWorker>({
  provider: [
    async ({}, provide) => {
      const provider = new Provider();
      await provide(provider);
      provider.stop();
    },
    { scope: "worker" },
  ],
  suite: [
    async ({ provider }, provide) => {
      const suite = new Suite({
        OPENAI_BASE_URL: await provider.start(),
        CHARRETTE_MODEL: "openai:stand-in",
      });
      try {
        await provide(await suite.start());
      } finally {
        await suite.dispose();
      }
    },
    { scope: "worker" },
  ],
  cleanConsole: async ({}, provide) => {
    const complaints: string[] = [];
    const expected: RegExp[] = [];
    const watch = (context: BrowserContext) => {
      context.on("weberror", (error) => complaints.push(String(error.error())));
      context.on("console", (message) => {
        if (["warning", "error"].includes(message.type()))
          complaints.push(`${message.text()} ${message.location().url}`);
      });
    };
    await provide({ watch, expect: (pattern) => void expected.push(pattern) });
    expect(complaints.filter((text) => !expected.some((pattern) => pattern.test(text)))).toEqual([]);
  },
  app: async ({ page, suite, provider, cleanConsole }, provide) => {
    provider.reset();
    cleanConsole.watch(page.context());
    await provide(new App(page, suite.url));
  },
  newSuite: async ({}, provide) => {
    const started: Suite[] = [];
    await provide((settings) => {
      const suite = new Suite(settings);
      started.push(suite);
      return suite.start();
    });
    await Promise.all(started.map((suite) => suite.dispose()));
  },
  issuer: async ({}, provide) => {
    const issuer = await new Issuer().start();
    await provide(issuer);
    issuer.stop();
  },
  newProxy: async ({ cleanConsole }, provide) => {
    const started: NetworkProxy[] = [];
    await provide((suite) => {
      cleanConsole.expect(/net::ERR_/);
      const proxy = new NetworkProxy(suite.url);
      started.push(proxy);
      return proxy.start();
    });
    for (const proxy of started) proxy.stop();
  },
  newBrowser: async ({ browser, cleanConsole }, provide) => {
    const opened: BrowserContext[] = [];
    await provide(async (server) => {
      const context = await browser.newContext();
      opened.push(context);
      cleanConsole.watch(context);
      return new App(await context.newPage(), server.url);
    });
    await Promise.all(opened.map((context) => context.close()));
  },
});

export { expect };
