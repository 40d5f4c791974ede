import { randomBytes } from "node:crypto";
import type { Page } from "@playwright/test";
import { App } from "./support/app";
import { expect, test } from "./support/fixtures";
import { SMALL_ROOM } from "./support/scenes";
import type { Suite } from "./support/suite";

const WRITES = /^POST .*\/changes/;

async function history(suite: Suite, id: string, token?: string): Promise<string[]> {
  type Changes = { changes: { summary: string }[] };
  const { changes } = await suite.call<Changes>("GET", `/rooms/${id}/changes`, undefined, token);
  return changes.slice(1).map(({ summary }) => summary);
}

/** Whether the browser would ask before it leaves the page. */
function warnsOnLeaving(page: Page): Promise<boolean> {
  return page.evaluate(() => !dispatchEvent(new Event("beforeunload", { cancelable: true })));
}

test("edits, undos, the document and the title wait out an outage", async ({
  suite,
  newProxy,
  newBrowser,
}) => {
  const id = await suite.createRoom(SMALL_ROOM);
  const proxy = await newProxy(suite);
  const app = await newBrowser(proxy);
  await app.openRoom(id);
  await app.rename("Web", "Site");
  await app.saved();

  proxy.cut();
  await app.page.keyboard.press("Control+Z");
  await expect(app.node("Web")).toBeVisible();
  await app.button("Add a component").click();
  await expect(app.saveStatus).toHaveText("Offline · 2 edits waiting");
  await app.name("Cache");
  await app.node("Store").click();
  await app.page.keyboard.press("Delete");
  await app.page.keyboard.press("Control+Z");
  await expect(app.node("Store")).toBeVisible();
  await app.button("Document").click();
  await app.addPart("Section", "Risks");
  await app.button("Save").click();
  await expect(app.part("Risks")).toBeVisible();
  await app.page.getByLabel("Room title").fill("Bookshop");
  await app.page.keyboard.press("Enter");
  await expect(app.saveStatus).toHaveText("Offline · 7 edits waiting");
  expect(await warnsOnLeaving(app.page)).toBe(false);
  await app.review("offline");

  proxy.restore();
  await app.saved();
  expect(await suite.readRoom(id)).toMatchObject({
    title: "Bookshop",
    nodes: ["Web", "API", "Store", "Cache"].map((label) => ({ label })),
    sections: [{ title: "Risks" }],
  });
  await expect(app.page.getByRole("alert")).toHaveCount(0);
});

test("a lost reply, a stall, a reload and a closed tab lose and repeat nothing", async ({
  suite,
  newProxy,
  newBrowser,
}) => {
  const id = await suite.createRoom(SMALL_ROOM);
  const proxy = await newProxy(suite);
  const app = await newBrowser(proxy);
  await app.openRoom(id);

  proxy.dropReplies(WRITES);
  await app.button("Add a note").click();
  await app.name("Why?");
  await expect(app.saveStatus).toHaveText("Offline · 2 edits waiting");
  await expect.poll(() => history(suite, id)).toHaveLength(1);
  await app.page.reload();
  await expect(app.node("Why?")).toBeVisible();
  await expect(app.nodes).toHaveCount(4);
  proxy.restore();
  await app.saved();
  await expect(app.page.getByRole("alert")).toHaveCount(0);

  const other = new App(await app.page.context().newPage(), proxy.url);
  await other.openRoom(id);
  proxy.stall(WRITES);
  await app.rename("API", "Gateway");
  await expect(app.saveStatus).toHaveText(/Saving…|Offline/);
  await other.rename("Gateway", "Edge");
  await app.page.close();
  await other.page.getByRole("link", { name: "All rooms" }).click();
  await other.page.reload();
  proxy.cut(WRITES);
  proxy.restore();
  await expect
    .poll(async () => (await history(suite, id)).join(" ").replace(/[“”"]/g, ""))
    .toBe("Added Note. Renamed Note to Why?. Renamed API to Gateway. Renamed Gateway to Edge.");
});

test("what is refused on return is listed with its text, until it is discarded", async ({
  suite,
  newProxy,
  newBrowser,
  cleanConsole,
}) => {
  cleanConsole.expect(/status of 40[04]/);
  const id = await suite.createRoom(SMALL_ROOM);
  const proxy = await newProxy(suite);
  const app = await newBrowser(proxy);
  await app.openRoom(id);
  proxy.cut();
  await app.rename("Store", "Ledger of orders");
  await app.rename("API", "Gateway");
  await suite.call("POST", `/rooms/${id}/changes`, { ops: [{ removeNode: { id: "db" } }] });
  proxy.restore();
  await expect(app.page.getByRole("alert")).toContainText("Not saved: Rename “Store” to “Ledger of orders”");
  await expect.poll(async () => (await suite.readRoom(id)).nodes[1]?.label).toBe("Gateway");

  await app.page.reload();
  await app.button("1 edit not saved").click();
  await expect(app.page.getByLabel("What you typed")).toHaveValue("Ledger of orders");
  await app.review("not-saved");
  await app.button("Discard it").click();
  await app.saved();

  // With storage full, the edit is only in this page.
  await app.page.evaluate(() => {
    for (let size = 2 ** 23; size >= 1; size /= 2) {
      try {
        localStorage.setItem(String(size), "x".repeat(size));
      } catch {
        // Try the next smaller.
      }
    }
  });
  proxy.cut();
  await app.rename("Web", "Storefront");
  expect(await warnsOnLeaving(app.page)).toBe(true);
  await app.page.setViewportSize({ width: 375, height: 667 });
  await expect(app.saveStatus).toHaveText("Offline · 1 edit waiting");
  await app.review("offline-phone");
  await suite.call("DELETE", `/rooms/${id}`);
  proxy.restore();
  await expect(app.page.getByRole("heading", { name: "This room is not here" })).toBeVisible();
  await expect(app.page.getByLabel("What you typed")).toHaveValue("Storefront");
  await app.review("room-gone-not-saved");
});

test("edits wait for their own author to sign in again", async ({ newSuite, newBrowser, cleanConsole }) => {
  cleanConsole.expect(/status of 401/);
  const suite = await newSuite({ CHARRETTE_JWT_SECRET: randomBytes(32).toString("hex") });
  const [ann, bob] = [suite.token("ann"), suite.token("bob")];
  const id = await suite.createRoom(SMALL_ROOM, ann);
  await suite.call("PUT", `/rooms/${id}/members/bob`, { role: "MEMBER_ROLE_EDITOR" }, ann);
  const app = await newBrowser(suite);
  const signIn = async (token: string) => {
    await app.page.getByLabel("Access token").fill(token);
    await app.button("Sign in").click();
  };
  const editWithLapsedToken = async (label: string, to: string) => {
    const lapsed = { authorization: "Bearer lapsed" };
    await app.page.route(/\/changes$/, (route) => route.continue({ headers: lapsed }), { times: 1 });
    await app.rename(label, to);
  };
  await app.page.goto(`${suite.url}/rooms/${id}`);
  await signIn(ann);
  await editWithLapsedToken("API", "Gateway");

  await signIn(bob);
  await app.saved();
  await expect(app.node("API")).toBeVisible();
  await editWithLapsedToken("Web", "Site");

  await signIn(ann);
  await expect(app.node("Gateway")).toBeVisible();
  await app.saved();
  expect(await history(suite, id, ann)).toEqual([expect.stringContaining("Gateway")]);
});
