import { randomBytes } from "node:crypto";
import { App } from "./support/app";
import { GROUPED_ROOM, stored } from "./support/editing";
import { expect, test } from "./support/fixtures";
import { SMALL_ROOM } from "./support/scenes";
import type { Suite } from "./support/suite";

const withSignIn = () => ({ CHARRETTE_JWT_SECRET: randomBytes(32).toString("hex") });

/** Opens a room of someone else's as an editor. `member` is the route of that membership. */
async function openAsGuest(app: App, suite: Suite) {
  const [owner, guest] = [suite.token("owner"), suite.token("guest")];
  const id = await suite.createRoom(SMALL_ROOM, owner);
  const member = `/rooms/${id}/members/guest`;
  await suite.call("PUT", member, { role: "MEMBER_ROLE_EDITOR" }, owner);
  await app.page.context().setExtraHTTPHeaders({ authorization: `Bearer ${guest}` });
  await app.openRoom(id);
  return { id, owner, member };
}

for (const field of ["Connect to", "Kind"]) {
  test(`keys that were meant for ${field} do nothing once it has gone`, async ({ app, suite }) => {
    const { keyboard } = app.page;
    const decision = { setDecision: { title: "One store", choice: "PostgreSQL", nodes: ["db"] } };
    const id = await suite.createRoom([...GROUPED_ROOM, decision]);
    await app.openRoom(id);
    await app.node("Web").click();
    await keyboard.press("Control+C");
    await app.details.getByLabel(field).focus();
    await suite.call("POST", `/rooms/${id}/changes`, { ops: [{ removeNode: { id: "web" } }] });
    await expect(app.details).toBeHidden();
    for (const key of ["Control+A", "Backspace", "c", "Enter", "n", "Control+V"]) await keyboard.press(key);
    await expect(app.page.getByText("The field that you were typing in has gone.")).toBeVisible();
    await expect(app.nodes).toHaveCount(3);

    for (const key of ["Escape", "Control+A", "Backspace"]) await keyboard.press(key);
    await expect.poll(stored(suite, id).labels).toEqual([]);
    await keyboard.press("Control+Z");
    await expect(app.nodes).toHaveCount(3);
    await expect.poll(stored(suite, id).labels).toEqual(["API", "Store", "Mailer"]);
  });
}

test("a link keeps the focus when a colleague deletes the links before it", async ({ app, suite }) => {
  const workers = Array.from({ length: 40 }, (_, n) => [
    {
      addNode: {
        id: `worker-${n}`,
        label: `Worker ${n}`,
        x: 600 + (n % 5) * 220,
        y: Math.floor(n / 5) * 120,
      },
    },
    { addEdge: { id: `link-${n}`, source: "api", target: `worker-${n}` } },
  ]);
  const id = await suite.createRoom([...SMALL_ROOM, ...workers.flat()]);
  await app.openRoom(id);
  const last = app.page.locator('.edge[data-id="link-39"]');
  await last.focus();

  const ops = Array.from({ length: 20 }, (_, n) => ({ removeEdge: { id: `link-${n}` } }));
  await suite.call("POST", `/rooms/${id}/changes`, { ops });
  await expect(app.edges).toHaveCount(21);
  await expect(last).toBeFocused();
});

test("a view's new title outlasts a reload, and a colleague deleting the view", async ({ app, suite }) => {
  const { page } = app;
  const id = await suite.createRoom([
    ...SMALL_ROOM,
    { setView: { id: "map", title: "Map", overview: true } },
  ]);
  await app.openRoom(id);
  const rename = async () => {
    await app.button("Views").click();
    await app.button("Rename Map").click();
  };
  await rename();
  await page.keyboard.type("Big");
  await page.reload();
  await rename();
  await page.keyboard.press("End");
  await page.keyboard.type(" pic");

  await suite.call("POST", `/rooms/${id}/changes`, { ops: [{ removeView: { id: "map" } }] });
  await expect(page.getByText("Someone has deleted this view.")).toBeVisible();
  await app.review("view-renamed-gone");
  await page.keyboard.type("ture\n");
  await expect(app.button("Rename Big picture")).toBeVisible();
  await expect(page.locator(".views-panel")).toBeFocused();
});

test("a reason for accepting outlasts its finding, and the right to accept", async ({
  newSuite,
  newBrowser,
  cleanConsole,
}) => {
  cleanConsole.expect(/status of 403/);
  const suite = await newSuite(withSignIn());
  const app = await newBrowser(suite);
  const { page } = app;
  const { id, owner, member } = await openAsGuest(app, suite);
  await app.button(/^Review/).click();
  await app.button("Accept").click();
  await page.keyboard.type("It is filled");

  await suite.call("POST", `/rooms/${id}/changes`, { ops: [{ removeNode: { id: "db" } }] }, owner);
  await expect(page.getByText("this finding is no longer open")).toBeVisible();
  await page.keyboard.type(" by hand");
  await expect(app.button("Record the decision")).toBeDisabled();
  await app.review("accept-gone");

  await suite.call("PUT", member, { role: "MEMBER_ROLE_VIEWER" }, owner);
  await expect(page.getByLabel("Your reason")).toHaveValue("It is filled by hand");
});

test("a sign-in that ends in mid-word saves no half of it, and takes none as a token", async ({
  newSuite,
  newBrowser,
  cleanConsole,
}) => {
  cleanConsole.expect(/status of 401/);
  const suite = await newSuite(withSignIn());
  const ann = suite.token("ann");
  const id = await suite.createRoom(SMALL_ROOM, ann);
  const app = await newBrowser(suite);
  const { page } = app;
  const token = page.getByLabel("Access token");
  const signIn = async () => {
    await token.fill(ann);
    await app.button("Sign in").click();
  };
  await page.goto(`${suite.url}/rooms/${id}`);
  await signIn();

  for (const [open, field] of [
    [() => app.node("API").dblclick(), "Rename"],
    [() => page.getByLabel("Room title").selectText(), "Room title"],
  ] as const) {
    await open();
    await page.keyboard.type("North pi");
    // A colleague's change makes the page ask for a new review, which is refused.
    const lapsed = { authorization: "Bearer lapsed" };
    await page.route(/\/review/, (route) => route.continue({ headers: lapsed }), { times: 1 });
    await suite.call("POST", `/rooms/${id}/changes`, { ops: [{ addNode: { label: field } }] }, ann);
    await expect(page.getByText("is kept for your return")).toBeVisible();
    await page.keyboard.type("er");
    await expect(token).toHaveValue("");
    await signIn();
    await expect(page.getByRole("textbox", { name: field })).toBeFocused();
    await page.keyboard.type("er\n");
    await app.saved();
  }
  const history = JSON.stringify(await suite.call("GET", `/rooms/${id}/changes`, undefined, ann));
  expect(history).not.toMatch(/North pi\b/);
  expect(await suite.call("GET", `/rooms/${id}`, undefined, ann)).toMatchObject({
    title: "North pier",
    nodes: expect.arrayContaining([expect.objectContaining({ label: "North pier" })]),
  });
});

test("someone who loses their access keeps what they had typed", async ({
  newSuite,
  newBrowser,
  cleanConsole,
}) => {
  cleanConsole.expect(/status of 40[34]/);
  const suite = await newSuite(withSignIn());
  const app = await newBrowser(suite);
  const { page } = app;
  const { owner, member } = await openAsGuest(app, suite);
  await page.getByRole("textbox", { name: "Message" }).fill("Add a cache");
  await app.button("Document").click();
  await app.addPart("Section", "Rollout");
  await app.document.getByLabel("Text").fill("One region first");

  await suite.call("PUT", member, { role: "MEMBER_ROLE_VIEWER" }, owner);
  await expect(page.getByLabel("Your message")).toHaveValue("Add a cache");
  await expect(page.getByLabel("Your section")).toHaveValue("Rollout\nOne region first");
  await page.keyboard.type(" or two");
  await app.review("access-lost");
  await page.keyboard.press("Escape");
  await expect(app.viewBar).toBeHidden();
  await expect(app.button("2 drafts not sent")).toBeVisible();

  await app.button("Comments").click();
  await app.comments.getByRole("textbox").fill("Why was I made a viewer?");
  await suite.call("DELETE", member, undefined, owner);
  await expect(page.getByLabel("Your comment")).toHaveValue("Why was I made a viewer?");
  await app.review("room-gone-drafts");
  await app.button("Discard these drafts").click();
  await page.reload();
  await expect(page.getByRole("heading", { name: "This room is not here" })).toBeVisible();
  await expect(page.getByRole("textbox")).toHaveCount(0);
});

test("every tab counts what waits, and a deletion that a colleague made first is no failure", async ({
  suite,
  newProxy,
  newBrowser,
  cleanConsole,
}) => {
  cleanConsole.expect(/status of 400/);
  const id = await suite.createRoom(GROUPED_ROOM);
  const proxy = await newProxy(suite);
  const app = await newBrowser(proxy);
  const other = new App(await app.page.context().newPage(), proxy.url);
  await app.openRoom(id);
  await other.openRoom(id);
  proxy.cut();
  await app.node("Mailer").click();
  await app.page.keyboard.press("Delete");
  await other.node("Web").click();
  await other.node("Store").click({ modifiers: ["Shift"] });
  await other.page.keyboard.press("Delete");
  for (const tab of [app, other]) await expect(tab.saveStatus).toHaveText("Offline · 2 edits waiting");

  const ops = ["mail", "web"].map((id) => ({ removeNode: { id } }));
  await suite.call("POST", `/rooms/${id}/changes`, { ops });
  proxy.restore();
  for (const tab of [app, other]) {
    await tab.saved();
    await expect(tab.page.getByRole("alert")).toHaveCount(0);
  }
  expect(await stored(suite, id).labels()).toEqual(["API"]);
});
