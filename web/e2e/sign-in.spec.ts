import { App } from "./support/app";
import { test as base, expect } from "./support/fixtures";
import { API, CLIENT_ID, subjectOf } from "./support/issuer";
import type { Suite } from "./support/suite";

const test = base.extend<{
  signInSuite: (settings?: Record<string, string>) => Promise<Suite>;
}>({
  signInSuite: async ({ issuer, newSuite, cleanConsole }, provide) => {
    cleanConsole.expect(/status of 401/);
    await provide(async (settings) => {
      const suite = await newSuite({
        CHARRETTE_JWT_ISSUER: issuer.url,
        CHARRETTE_OIDC_CLIENT_ID: CLIENT_ID,
        ...settings,
      });
      issuer.register(suite.url);
      return suite;
    });
  },
});

async function logIn(app: App, login: string): Promise<void> {
  await app.button(/^Continue to/).click();
  await app.page.getByLabel("Login").fill(login);
  await app.button("Log in").click();
}

async function openBlankRoom(app: App, login: string): Promise<string> {
  await app.openHome();
  await logIn(app, login);
  await app.button("Blank canvas").click();
  await app.saved();
  return app.page.url();
}

test("people sign in at the provider, and appear and are invited by name", async ({
  signInSuite,
  newBrowser,
}) => {
  const suite = await signInSuite();
  const [ann, bo, cy] = [await newBrowser(suite), await newBrowser(suite), await newBrowser(suite)];
  await bo.openHome();
  await logIn(bo, "gone");
  await expect(bo.page.getByRole("alert")).toHaveText("The provider said: That account is closed.");
  await bo.review("provider-sign-in");
  await logIn(bo, "bo");
  await expect(bo.button("Bo Berg")).toBeVisible();

  const link = await openBlankRoom(ann, "ann");
  await ann.button("Share").click();
  await ann.page.getByLabel("People to add").fill("Cy@shop.test, ber");
  await expect(ann.button("Bo Berg bo@shop.test")).toBeVisible();
  await ann.review("share-suggestions");
  await ann.button("Bo Berg bo@shop.test").click();
  await expect(ann.page.getByLabel("People to add")).toHaveValue("Cy@shop.test");
  await ann.page.getByRole("dialog").getByRole("button", { name: "Add", exact: true }).click();
  await expect(ann.page.getByRole("list", { name: "Members" }).getByRole("listitem")).toContainText([
    "Ann Adler",
    "cy@shop.testHas not signed in yet",
    "Bo Berg",
  ]);
  await ann.review("share-by-name");
  await ann.button("Close").click();

  await test.step("a link leads a newcomer through the provider to the room", async () => {
    await cy.page.goto(`${link}?view=overview`);
    await logIn(cy, "cy");
    await expect(cy.canvas).toBeVisible();
    expect(cy.page.url()).toBe(`${link}?view=overview`);
    await expect(ann.page.getByRole("listitem", { name: "Cy Cole" })).toBeVisible();
  });

  await bo.page.reload();
  await bo.page.getByRole("link", { name: /shared by Ann Adler/ }).click();
  await bo.button("Add a note").click();
  await ann.button("History").click();
  await expect(ann.history).toContainText("Bo Berg");
  for (const { page } of [ann, bo]) await expect(page.locator("body")).not.toContainText(subjectOf("bo"));
});

test("tabs share one renewal, and outlast the provider's outage and the end of a sign-in", async ({
  issuer,
  signInSuite,
  newBrowser,
  cleanConsole,
}) => {
  cleanConsole.expect(/net::ERR_|status of 400/);
  const suite = await signInSuite({
    CHARRETTE_JWT_AUDIENCE: API,
    CHARRETTE_JWT_USER_CLAIM: "oid",
    CHARRETTE_JWT_LEEWAY: "0s",
  });
  issuer.lifetimeSeconds = 3;
  const app = await newBrowser(suite);
  const identified = app.page.waitForResponse(
    (response) => response.url().endsWith("/info") && response.ok(),
  );
  const link = await openBlankRoom(app, "ann");
  expect(await (await identified).json()).toMatchObject({ user: "staff-ann" });
  const other = new App(await app.page.context().newPage(), suite.url);
  await other.page.goto(link);
  await app.page.getByRole("textbox", { name: "Message" }).fill("Half a thought");

  // Each tab's stream ends with the token, so both want a new one at the same moment.
  await expect.poll(() => issuer.renewals).toBeGreaterThan(2);
  await other.button("Add a note").click();
  await other.name("Renewed");
  await expect(app.node("Renewed")).toBeVisible();
  await expect(app.page.getByRole("textbox", { name: "Message" })).toBeFocused();

  issuer.down = true;
  await expect(app.saveStatus).toContainText("Offline");
  await app.rename("Renewed", "Kept");
  await expect(app.saveStatus).toContainText("1 edit waiting");
  await issuer.revokeAll();
  issuer.lifetimeSeconds = 600;
  issuer.down = false;
  await logIn(app, "ann");
  await expect(other.node("Kept")).toBeVisible();
  await expect(app.page.getByRole("textbox", { name: "Message" })).toHaveValue("Half a thought");
});

test("signing out reaches every tab and the provider, and leaves the next person nothing", async ({
  signInSuite,
  newBrowser,
  cleanConsole,
}) => {
  cleanConsole.expect(/status of 400/);
  const suite = await signInSuite();
  const app = await newBrowser(suite);
  await openBlankRoom(app, "ann");
  const other = new App(await app.page.context().newPage(), suite.url);
  await other.openHome();
  await other.page.getByRole("textbox").first().fill("Ann’s idea");
  const chooser = other.page.waitForEvent("filechooser");
  await other.button(/^Already have a system/).click();
  await (await chooser).setFiles({ name: "salaries.mmd", mimeType: "text/plain", buffer: Buffer.from("") });
  await expect(other.page.getByRole("alert")).toContainText("salaries.mmd");

  await app.button("More").click();
  await app.page.getByRole("menuitem", { name: "Sign out" }).click();
  await expect(other.page.getByRole("heading", { name: "Sign in" })).toBeVisible();
  await app.button("Log out").click();

  await logIn(app, "bo");
  await expect(other.button("Bo Berg")).toBeVisible();
  await expect(other.page.locator("body")).not.toContainText(/salaries|Ann/);
  await expect(other.page.getByRole("textbox").first()).toHaveValue("");
});
