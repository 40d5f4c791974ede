import { randomBytes } from "node:crypto";
import { App } from "./support/app";
import { expect, test } from "./support/fixtures";
import { SMALL_ROOM, stallInMidPlan } from "./support/scenes";

test("two browsers see each other's changes and cursors", async ({ app, suite, newBrowser }) => {
  const id = await suite.createRoom(SMALL_ROOM);
  const other = await newBrowser(suite);
  await app.openRoom(id);
  await other.openRoom(id);
  const company = app.page.getByRole("list", { name: "Also here" });
  await expect(company.getByRole("listitem")).toHaveCount(1);

  await other.node("API").dblclick();
  await other.name("Gateway");
  await expect(app.node("Gateway")).toBeVisible();
  await expect(app.page.locator(".peer-cursor")).toContainText("guest");
  await expect(app.page.locator(".peer-selection")).toHaveCount(1);
  await app.review("together");

  await app.node("Store").click();
  await app.page.keyboard.press("Delete");
  await expect(other.nodes).toHaveCount(2);
  await other.page.getByRole("link", { name: "All rooms" }).click();
  await expect(company).toBeHidden();
});

test("a crowd leaves room for the title at any width", async ({ app, suite, newBrowser }) => {
  const id = await suite.createRoom(SMALL_ROOM);
  await suite.call("PATCH", `/rooms/${id}`, { title: "Ticketing for the harbour's ferries and water taxis" });
  await suite.call("POST", `/rooms/${id}/comments`, { text: "Why one store?" });
  await app.openRoom(id);
  for (let others = 0; others < 5; others++) await (await newBrowser(suite)).openRoom(id);
  const company = app.page.getByRole("list", { name: "Also here" });
  await expect(company).toContainText("+2");
  for (const width of [1400, 1280, 1120, 1000, 820, 600, 375]) {
    await app.page.setViewportSize({ width, height: 700 });
    await expect(company).toContainText(width < 1280 ? "+5" : "+2");
    await expect(app.button("More")).toBeInViewport({ ratio: 1 });
    const title = await app.page.getByLabel("Room title").boundingBox();
    expect.soft(title?.width, `at ${width} pixels`).toBeGreaterThan(90);
    await app.review(`crowd-${width}`);
  }
});

test("ten tabs of one browser all load, and all keep up", async ({ app, suite }) => {
  const id = await suite.createRoom(SMALL_ROOM);
  const tabs = [];
  for (let opened = 0; opened < 10; opened++) {
    const tab = new App(await app.page.context().newPage(), suite.url);
    await tab.openRoom(id);
    tabs.push(tab);
  }
  await app.openRoom(id);
  await app.button("Add a note").click();
  for (const tab of tabs) await expect(tab.node("Note")).toBeVisible();
});

test("a connection that drops in mid-turn catches up", async ({ app, suite, provider, cleanConsole }) => {
  cleanConsole.expect(/net::ERR_/);
  const id = await suite.createRoom();
  await app.openRoom(id);
  const finishPlan = await stallInMidPlan(app, provider);

  // Going offline fails new requests only, so the open stream is cut as well.
  await app.page.context().setOffline(true);
  await app.page.evaluate(() => window.stop());
  await expect(app.page.getByText("Offline")).toBeVisible();
  finishPlan();
  await suite.call("POST", `/rooms/${id}/changes`, { ops: [{ addNode: { label: "Meanwhile" } }] });

  await app.page.context().setOffline(false);
  await expect(app.node("Meanwhile")).toBeVisible();
  await expect(app.ghosts).toHaveCount(6);
  await expect(app.page.getByText("Offline")).toBeHidden();
});

test("a room that is deleted says so", async ({ app, suite, cleanConsole }) => {
  cleanConsole.expect(/status of 404/);
  const id = await suite.createRoom(SMALL_ROOM);
  await app.openRoom(id);
  await suite.call("DELETE", `/rooms/${id}`);
  await expect(app.page.getByRole("heading", { name: "This room is not here" })).toBeVisible();
  await app.review("room-gone");
});

test("a conversation that is deleted elsewhere closes, and the room stays live", async ({
  app,
  suite,
  cleanConsole,
}) => {
  cleanConsole.expect(/status of 404.*\/sessions\//);
  const id = await suite.createRoom(SMALL_ROOM);
  const session = await suite.call<{ id: string }>("POST", `/rooms/${id}/sessions`, { title: "Caching" });
  await app.openRoom(id);
  await expect(app.page.getByRole("heading", { name: "Caching" })).toBeVisible();

  await suite.call("DELETE", `/sessions/${session.id}`);
  await expect(app.page.getByRole("heading", { name: "New conversation" })).toBeVisible();
  await suite.call("POST", `/rooms/${id}/changes`, { ops: [{ addNode: { label: "Meanwhile" } }] });
  await expect(app.node("Meanwhile")).toBeVisible();
});

test("with sign-in on, an owner shares a room and a viewer cannot edit it", async ({
  newSuite,
  newBrowser,
  cleanConsole,
}) => {
  cleanConsole.expect(/status of 401.*\/info|status of 404.*\/invitations/);
  const suite = await newSuite({ CHARRETTE_JWT_SECRET: randomBytes(32).toString("hex") });
  const id = await suite.createRoom(
    [...SMALL_ROOM, { setSection: { title: "Risks", text: "One region" } }],
    suite.token("owner"),
  );

  const owner = await newBrowser(suite);
  const signIn = async (token: string) => {
    await owner.page.getByLabel("Access token").fill(token);
    await owner.button("Sign in").click();
  };
  await owner.openHome();
  await signIn("mistyped");
  await expect(owner.page.getByRole("alert")).toContainText("not accepted");
  await owner.review("sign-in");
  await signIn(suite.token("owner"));
  await owner.page.getByRole("link", { name: /Shop/ }).click();
  await owner.button("Share").click();
  await owner.page.getByLabel("People to add").fill("guest");
  await owner.page.getByLabel("Access to give").selectOption("Can view");
  await owner.page.reload();
  await owner.button("Share").click();
  await owner.page.getByRole("dialog").getByRole("button", { name: "Add" }).click();
  await owner.button("It is their exact user id").click();
  await expect(owner.page.getByLabel("Access for guest")).toBeVisible();
  await owner.review("share");
  await owner.button("Close").click();

  // The viewer's token is added on the way, as a proxy would.
  const viewer = await newBrowser(suite);
  await viewer.page.setExtraHTTPHeaders({ authorization: `Bearer ${suite.token("guest")}` });
  await viewer.openRoom(id);
  await expect(viewer.page.getByText("View only")).toBeVisible();
  await viewer.node("API").dblclick();
  await viewer.page.keyboard.press("Delete");
  await expect(viewer.details.getByLabel("Name")).toBeDisabled();
  await expect(viewer.page.getByRole("textbox", { name: /Rename|Message/ })).toHaveCount(0);
  await expect(viewer.nodes).toHaveCount(3);
  await expect(viewer.part("Risks")).toContainText("One region");
  await expect(viewer.document.getByRole("button", { name: /^(Edit|Add)/ })).toHaveCount(0);
  await viewer.review("viewer");

  await owner.button("Add a note").click();
  await expect(viewer.nodes).toHaveCount(4);
  await expect(owner.page.getByRole("listitem", { name: "guest" })).toBeVisible();

  // A viewer may use views, but not save them.
  await viewer.find("store");
  await viewer.button("Focus").click();
  await expect(viewer.nodes).toHaveCount(1);
  await viewer.button("Views").click();
  await expect(viewer.viewsPanel).toBeVisible();
  await expect(viewer.button(/^Save/)).toHaveCount(0);
});

test("a new role, title or Allow edits reaches every open tab", async ({ newSuite, newBrowser }) => {
  const suite = await newSuite({ CHARRETTE_JWT_SECRET: randomBytes(32).toString("hex") });
  const [owner, guest] = [suite.token("owner"), suite.token("guest")];
  const id = await suite.createRoom(SMALL_ROOM, owner);
  const make = (role: string) =>
    suite.call("PUT", `/rooms/${id}/members/guest`, { role: `MEMBER_ROLE_${role}` }, owner);
  await make("EDITOR");
  await suite.call("POST", `/rooms/${id}/sessions`, { title: "Caching", allowEdits: true }, guest);
  await make("VIEWER");
  const app = await newBrowser(suite);
  await app.page.context().setExtraHTTPHeaders({ authorization: `Bearer ${guest}` });
  await app.openRoom(id);
  await expect(app.page.getByText("View only")).toBeVisible();

  await make("EDITOR");
  await expect(app.page.getByRole("heading", { name: "Caching" })).toBeVisible();
  const other = new App(await app.page.context().newPage(), suite.url);
  await other.openRoom(id);
  await other.page.getByLabel("Allow edits").click();
  await expect(app.page.getByLabel("Allow edits")).not.toBeChecked();
  await other.page.getByLabel("Room title").fill("Bookshop");
  await other.page.keyboard.press("Enter");
  await expect(app.page.getByLabel("Room title")).toHaveValue("Bookshop");

  await make("VIEWER");
  await expect(app.page.getByText("View only")).toBeVisible();
  await expect(app.button("Add a note")).toBeHidden();
  await expect(app.page.getByRole("textbox", { name: "Message" })).toBeHidden();
});
