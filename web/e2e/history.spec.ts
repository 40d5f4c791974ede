import type { App } from "./support/app";
import { TICKETS } from "./support/design";
import { expect, test } from "./support/fixtures";
import { SMALL_ROOM } from "./support/scenes";

const row = (app: App, version: number) =>
  app.history.getByRole("listitem").filter({ hasText: `Version ${version} ·` });

test("an undo knows this browser's work from a colleague's, and says how far it got", async ({
  app,
  suite,
}) => {
  const link = { addEdge: { id: "reads", source: "api", target: "db" } };
  const id = await suite.createRoom(SMALL_ROOM);
  const colleague = (...ops: object[]) =>
    suite.call("POST", `/rooms/${id}/changes`, { ops, clientId: "other" });
  await app.openRoom(id);
  await app.button("Add a component").click();
  await app.name("Cache");
  await app.saved();
  await app.page.reload();
  await app.button("History").click();
  await row(app, 2).getByRole("button", { name: /^Undo/ }).click();
  await expect(row(app, 2)).toContainText("undone");
  await expect(app.nodes).toHaveCount(3);

  await suite.call("POST", `/rooms/${id}/changes`, { ops: [link] });
  await colleague({ updateEdge: { id: "reads", label: "reads" } });
  await expect(row(app, 6)).toContainText(/API.*Store/);
  await row(app, 5).getByRole("button", { name: /^Undo/ }).click();
  await expect(row(app, 7)).toContainText("Could not undo");
  await expect(app.page.getByRole("region", { name: "Notices" })).toContainText("someone else has edited it");
  await expect(row(app, 5)).not.toContainText("undone");
  await expect(app.canvas.getByText("reads")).toBeVisible();

  await row(app, 1).getByRole("button", { name: /^Undo/ }).click();
  await expect(row(app, 1)).toContainText("partly undone");
  await expect(row(app, 8)).toContainText("Partly undid");
  await expect(app.nodes).toHaveCount(2);
  await app.review("history-undos");
});

test("the history misses nothing of an outage, and a version is restored", async ({
  suite,
  newProxy,
  newBrowser,
  cleanConsole,
}) => {
  cleanConsole.expect(/status of 409.*\/restore/);
  const id = await suite.createRoom(SMALL_ROOM);
  const add = (label: string) =>
    suite.call("POST", `/rooms/${id}/changes`, { ops: [{ addNode: { label } }] });
  const proxy = await newProxy(suite);
  const app = await newBrowser(proxy);
  await app.openRoom(id);
  await app.button("History").click();
  await expect(row(app, 1)).toBeVisible();

  proxy.cut(/\/events/);
  await add("Meanwhile");
  await app.rename("API", "Gateway");
  await expect(row(app, 3)).toContainText("Gateway");
  await expect(row(app, 2)).toContainText("Meanwhile");
  proxy.restore();
  await app.saved();

  await row(app, 1).getByRole("button").first().click();
  await app.button("Restore this version").click();
  await expect(app.page.getByRole("dialog")).toContainText("2 later changes");
  await add("Seen");
  await expect(app.page.getByRole("dialog")).toContainText(/3 later changes.*just changed again/);
  proxy.cut(/\/events/);
  await add("Unseen");
  await app.button("Restore").click();
  await expect(app.page.getByRole("alert")).toContainText(/Not done.*changed in the meantime/);
  proxy.restore();
  await expect(row(app, 5)).toBeVisible();
  await app.page.keyboard.press("Escape");
  await app.page.setViewportSize({ width: 375, height: 667 });
  await app.review("restore-phone");
  await app.page.setViewportSize({ width: 1440, height: 900 });

  await app.button("Restore this version").click();
  await app.button("Restore").click();
  await expect(row(app, 3)).toContainText("undone by restoring version 1");
  await expect(app.button("Back to now")).toBeHidden();
  await expect(app.page.getByRole("alert")).toHaveCount(0);
  expect((await suite.readRoom(id)).nodes.map(({ label }) => label)).toEqual(["Web", "API", "Store"]);
  await app.page.keyboard.press("Control+Z");
  await expect(app.nodes).toHaveCount(6);
  await expect(row(app, 3)).not.toContainText("undone");
});

test("a preview outlasts an outage, and its result stays undone however long ago", async ({
  suite,
  newProxy,
  newBrowser,
}) => {
  const id = await suite.createRoom();
  await suite.turn(await suite.createSession(id), { proposal: TICKETS });
  const proxy = await newProxy(suite);
  const app = await newBrowser(proxy);
  proxy.cut(/\/preview/);
  await app.openRoom(id);
  await expect(app.thread.getByRole("alert")).toContainText("cannot be reached");
  await expect(app.button("Draw this plan")).toBeDisabled();
  proxy.restore();
  await expect(app.ghosts).toHaveCount(8);
  proxy.dropReplies(/^POST .*\/turns/);
  await app.button("Draw this plan").click();
  await expect(app.page.getByRole("region", { name: "Notices" })).toContainText("has not confirmed");
  proxy.restore();

  const result = app.thread.getByRole("article", { name: "Result" });
  await result.getByRole("button", { name: "Undo" }).click();
  await expect(result).toContainText("Undone");
  for (let n = 0; n < 55; n++)
    await suite.call("POST", `/rooms/${id}/changes`, {
      ops: [{ setSection: { id: "s", title: `Take ${n}` } }],
    });
  await app.page.reload();
  await expect(result).toContainText("Undone");
  await app.review("result-undone");
  await result.getByRole("button", { name: "Redo" }).click();
  await expect(app.nodes).toHaveCount(8);

  await app.button("History").click();
  await expect(app.history.getByRole("listitem")).toHaveCount(50);
  await app.button("Show older changes").click();
  await expect(row(app, 1)).toContainText("from a plan");
});
