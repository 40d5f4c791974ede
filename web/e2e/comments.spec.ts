import { randomBytes } from "node:crypto";
import { DOMAINS, TICKETS } from "./support/design";
import { expect, test } from "./support/fixtures";
import { SMALL_ROOM } from "./support/scenes";

test("a viewer comments, and an editor answers, hands the thread to the agent and resolves it", async ({
  newSuite,
  newBrowser,
}) => {
  const suite = await newSuite({ CHARRETTE_JWT_SECRET: randomBytes(32).toString("hex") });
  const tokens = [suite.token("u1", "Ann Adler"), suite.token("u2", "Bo Berg")] as const;
  const id = await suite.drawRoom(TICKETS, tokens[0]);
  await suite.call("PUT", `/rooms/${id}/members/u2`, { role: "MEMBER_ROLE_VIEWER" }, tokens[0]);
  const open = async (token: string) => {
    const app = await newBrowser(suite);
    await app.page.setViewportSize({ width: 1280, height: 800 });
    await app.page.setExtraHTTPHeaders({ authorization: `Bearer ${token}` });
    await app.openRoom(id);
    return app;
  };
  const [ann, bo] = [await open(tokens[0]), await open(tokens[1])];

  await bo.button("Comment on flow Pay").click();
  await bo.comment("What if the charge <b>succeeds</b> and the write fails?");
  await bo.button("Document").click();
  await bo.button("Comment on decision Where seats are held").click();
  await bo.comment("Agreed.");
  await bo.node("Orders").click({ button: "right" });
  await bo.page.getByRole("menuitem", { name: "Comment" }).click();
  await bo.comment("Add a cache in front of Orders");
  await expect(bo.button("Hand to the agent")).toHaveCount(0);
  await expect(ann.button("Comments 3 open threads")).toBeVisible();

  await ann.button("1 comment on Orders").click();
  const thread = ann.discussion("Orders");
  await expect(ann.comments.getByRole("article")).toHaveCount(1);
  await expect(thread).toContainText("Bo Berg");
  await expect(thread.getByRole("button", { name: "Edit the comment" })).toHaveCount(0);
  await ann.button("Hand to the agent").click();
  await expect(ann.ghosts).toHaveCount(1);
  await thread.getByRole("textbox", { name: "Reply" }).fill("It is planned.");
  await ann.page.keyboard.press("Enter");
  await expect(bo.discussion("Orders")).toContainText(/Ann Adler.*It is planned\./);
  await ann.button("All comments").click();
  await expect(ann.discussion("Pay")).toContainText("<b>succeeds</b>");
  await ann.review("comments");
  await bo.review("comments-viewer");

  await thread.getByRole("button", { name: "Resolve" }).click();
  await expect(bo.button(/comments? on Orders/)).toHaveCount(0);
  await bo.comments.getByText("Resolved", { exact: false }).first().click();
  await expect(bo.discussion("Orders")).toContainText("Resolved by Ann Adler");

  await ann.discussion("Pay").getByRole("button", { name: "Pay" }).click();
  await expect(ann.part("Pay")).toHaveAttribute("data-selected", "true");
  await expect(ann.button("1 comment on flow Pay")).toBeVisible();
});

test("a comment is changed and deleted, and outlives what it is about", async ({ app, suite }) => {
  await app.openRoom(await suite.createRoom(SMALL_ROOM));
  await app.canvas.getByText("calls").click();
  await app.page.keyboard.press("M");
  await app.comment("Over TLS?");
  const thread = app.discussion("Web → API");
  await thread.getByRole("button", { name: "Edit the comment" }).click();
  await thread.getByRole("textbox", { name: "Your comment" }).fill("Over mutual TLS?");
  await app.button("Save").click();
  await expect(thread).toContainText(/edited.*Over mutual TLS\?/);

  await app.node("Web").click();
  await app.page.keyboard.press("Delete");
  await expect(thread).toContainText("removed connection");
  await app.page.keyboard.press("Control+Z");
  await expect(app.button("1 comment on Web → API")).toBeVisible();

  await thread.getByRole("button", { name: "Delete the comment" }).click();
  await app.button("Delete").click();
  await expect(thread).toHaveCount(0);
});

test("comments wait out an outage and a reload, in order with edits, and are stored once", async ({
  suite,
  newProxy,
  newBrowser,
}) => {
  const id = await suite.createRoom(SMALL_ROOM);
  const proxy = await newProxy(suite);
  const app = await newBrowser(proxy);
  await app.openRoom(id);

  proxy.cut();
  await app.button("Add a component").click();
  await app.name("Cache");
  await app.button("Comment on this component").click();
  await app.comment("For how long?");
  await expect(app.discussion("Cache")).toContainText("Not sent yet");
  await app.page.keyboard.type("And who evi");
  await suite.call("POST", `/rooms/${id}/comments`, { text: "Meanwhile", on: "db" });

  proxy.dropReplies(/^POST .*\/comments/);
  await app.page.reload();
  await app.button("1 comment on Cache").waitFor();
  proxy.restore();
  await app.saved();
  await expect(app.button("1 comment on Store")).toBeVisible();
  await app.button("Comments 2 open threads").click();
  await expect(app.comments.getByRole("textbox", { name: "Comment on this component" })).toHaveValue(
    "And who evi",
  );
  const { comments } = await suite.call<{ comments: { text: string }[] }>("GET", `/rooms/${id}/comments`);
  expect(comments.map(({ text }) => text)).toEqual(["Meanwhile", "For how long?"]);
});

test("a reply keeps its words and the keyboard when a colleague resolves or deletes its thread", async ({
  app,
  suite,
}) => {
  const id = await suite.createRoom(SMALL_ROOM);
  const first = await suite.call<{ id: string }>("POST", `/rooms/${id}/comments`, {
    text: "Why?",
    on: "api",
  });
  const thread = `/rooms/${id}/comments/${first.id}`;
  await app.openRoom(id);
  await app.node("API").click();
  await app.button("1 comment on API").click();
  await app.discussion("API").getByRole("textbox").click();

  await suite.call("PATCH", thread, { resolved: true });
  await expect(app.discussion("API")).toContainText("Resolved");
  await app.page.keyboard.type("our vendor");
  await suite.call("DELETE", thread);
  await expect(app.comments.getByRole("textbox", { name: "Comment on this component" })).toBeFocused();
  await app.page.keyboard.type(" has one\n");
  await expect(app.discussion("API")).toContainText("our vendor has one");
  await app.saved();
  expect(await suite.readRoom(id)).toMatchObject({ version: "1" });
});

test("a collapsed group carries the pins of its members", async ({ app, suite }) => {
  const id = await suite.drawRoom(DOMAINS);
  for (const { id: on, label } of (await suite.readRoom(id)).nodes)
    if (/^Billing (API|Store)/.test(label))
      await suite.call("POST", `/rooms/${id}/comments`, { text: "Why?", on });
  await app.openRoom(id, "?view=overview");
  await app.button("2 comments on Billing").click();
  await expect(app.comments.getByRole("article")).toHaveCount(2);
});
