import { readFile } from "node:fs/promises";
import { expect, test } from "./support/fixtures";
import {
  ASK,
  component,
  DECIDE_TO_PLAN,
  link,
  plan,
  SHOP,
  SMALL_ROOM,
  stallInMidPlan,
} from "./support/scenes";

test("a prompt becomes a diagram, which is edited by asking, undone and exported", async ({
  app,
  provider,
}) => {
  const { page } = app;
  await test.step("prompt", async () => {
    provider.reply("analyze", ASK);
    await app.openHome();
    await page.getByLabel("Describe your system").fill("An online shop with card payments");
    await page.keyboard.press("Enter");
    await expect(page).toHaveURL(/\/rooms\/.+/);
  });

  const finishPlan = provider.replyInPart("plan", SHOP, "Order Events");
  await test.step("answers", async () => {
    provider.reply("analyze", DECIDE_TO_PLAN);
    await app.button("About 50,000").click();
    await page.getByLabel("Your own answer to: Who handles payments?").fill("Stripe");
    await app.review("questions");
    await app.button("Send answers").click();
    await expect(app.thread.getByRole("definition")).toHaveText(["About 50,000", "Stripe"]);
  });

  await test.step("the plan streams in, then shows as ghosts", async () => {
    await expect(page.getByLabel("Plan in progress")).toContainText("Shop API");
    await expect(app.thread).toContainText("Drafting the plan");
    await app.review("streaming");
    finishPlan();
    await expect(app.ghosts).toHaveCount(6);
    await expect(app.nodes).toHaveCount(0);
    await app.review("preview");
  });

  await test.step("drawing lands where the ghosts were", async () => {
    const places = (nodes: HTMLElement[]) => nodes.map((node) => node.style.transform);
    const promised = await app.ghosts.evaluateAll(places);
    await app.button("Draw this plan").click();
    await expect(app.thread).toContainText("Added 6 components and 5 connections");
    await expect(app.nodes).toHaveCount(6);
    await expect(app.ghosts).toHaveCount(0);
    expect(await app.nodes.evaluateAll(places)).toEqual(promised);
  });

  await test.step("the brief and the cost can be read", async () => {
    await app.thread.getByText("2,400 tokens").click();
    await expect(page.getByRole("row", { name: /^plan .*900 300$/ })).toBeVisible();
    await app.button("Brief").click();
    await expect(page.getByRole("region", { name: "Brief" })).toContainText("An order is never lost");
    await app.review("drawn");
    await app.button("Brief").click();
  });

  await test.step("a follow-up marks what it would rename and remove", async () => {
    provider.reply("analyze", DECIDE_TO_PLAN);
    provider.reply(
      "plan",
      plan("Drops the receipts and takes reads off the database.", {
        components: [component("Orders Cache", "data", "Cache", "Serves order pages")],
        connections: [link("Orders DB", "Orders Cache", "refreshes", "async")],
        edits: [
          { action: "remove", target: "Mailer", value: "" },
          { action: "rename", target: "Orders DB", value: "Postgres" },
        ],
      }),
    );
    await app.say("Drop the mailer, add a cache, and call the database Postgres");
    await expect(app.canvas).toContainText(/Will be removed|Replaces Mailer/);
    await expect(app.node("Postgres")).toContainText("Renamed from Orders DB");
    await app.review("edit-preview");
    await app.button("Draw").click();
    await expect(app.node("Orders Cache")).toBeVisible();
    await expect(app.node("Mailer")).toHaveCount(0);
  });

  await test.step("undo, which a reload remembers", async () => {
    const result = page.getByRole("article", { name: "Result" }).nth(1);
    await result.getByRole("button", { name: "Undo" }).click();
    await expect(app.node("Mailer")).toBeVisible();
    await expect(app.node("Orders DB")).toBeVisible();
    await page.reload();
    await expect(result.getByRole("button", { name: "Redo" })).toBeInViewport();
  });

  await test.step("export", async () => {
    await app.button("Export").click();
    await app.review("export");
    const saving = page.waitForEvent("download");
    await page.getByRole("menuitem", { name: "SVG image" }).click();
    const download = await saving;
    expect(download.suggestedFilename()).toBe("online-shop-with-card-payments.svg");
    expect(await readFile(await download.path(), "utf8")).toContain("Orders DB");
  });
});

test("Skip plans at once, and a reload in mid-turn loses nothing", async ({ app, suite, provider }) => {
  provider.reply("analyze", ASK);
  const finishPlan = provider.replyInPart("plan", SHOP, "Order Events");
  await app.openRoom(await suite.createRoom());
  await app.review("empty-room");
  await app.say("A shop");
  await app.button("Skip and plan").click();
  await expect(app.page.getByLabel("Plan in progress")).toBeVisible();
  await app.page.getByRole("textbox", { name: "Message" }).fill("half a thought");

  await app.page.reload();
  await expect(app.button("Stop")).toBeVisible();
  await expect(app.page.getByRole("textbox", { name: "Message" })).toHaveValue("half a thought");
  finishPlan();
  await expect(app.ghosts).toHaveCount(6);
  await expect(app.thread.getByText("A shop", { exact: true })).toHaveCount(1);
});

test("a provider's failure is explained, and Retry runs the turn again", async ({ app, suite, provider }) => {
  provider.fail(401, "invalid_api_key");
  await app.openRoom(await suite.createRoom());
  await app.say("A shop");
  await expect(app.page.getByRole("article", { name: "Error" })).toContainText("The model is not set up");
  await expect(app.thread).not.toContainText("raw provider text");
  await app.review("error");

  provider.recover();
  provider.reply("analyze", DECIDE_TO_PLAN);
  provider.reply("plan", SHOP);
  await app.button("Retry").click();
  await expect(app.ghosts).toHaveCount(6);
});

test("Stop ends a running turn and draws nothing", async ({ app, suite, provider }) => {
  await app.openRoom(await suite.createRoom());
  await stallInMidPlan(app, provider);
  await app.button("Stop").click();
  await expect(app.page.getByRole("article", { name: "Error" })).toContainText("Stopped");
  await expect(app.page.getByLabel("Plan in progress")).toBeHidden();
  await expect(app.ghosts).toHaveCount(0);
});

test("with edits off a removal is declined, and the conversation can be returned to", async ({
  app,
  suite,
  provider,
}) => {
  provider.reply("analyze", DECIDE_TO_PLAN);
  provider.reply(
    "plan",
    plan("Removes the store.", { edits: [{ action: "remove", target: "Store", value: "" }] }),
  );
  await app.openRoom(await suite.createRoom(SMALL_ROOM));
  const allowEdits = app.page.getByRole("switch", { name: "Allow edits" });
  await expect(allowEdits).toBeChecked();
  await allowEdits.uncheck();
  await app.say("Remove the store");
  await expect(app.thread).toContainText("tokens");
  await expect(app.button("Draw this plan")).toBeHidden();

  await app.button("New conversation").click();
  await expect(app.thread).toContainText("What should change?");
  await expect(allowEdits).toBeChecked();
  await app.button("Earlier conversations").click();
  await app.review("conversations");
  await app.button(/^Remove the store/).click();
  await expect(app.thread).toContainText("Remove the store");
  await expect(allowEdits).not.toBeChecked();
});

test("markup from a person or a model stays text", async ({ app, suite, provider }) => {
  const script = "<script>document.title='run'</script>";
  const image = "<img src=x onerror=alert(1)>";
  provider.reply("analyze", DECIDE_TO_PLAN);
  provider.reply(
    "plan",
    plan(image, {
      components: [component(script, "compute", "Service", image)],
      connections: [link("API", script, image)],
    }),
  );
  await app.openRoom(await suite.createRoom(SMALL_ROOM));
  await app.say(script);
  await app.button("Draw this plan").click();
  await expect(app.node(script)).toBeVisible();
  await expect(app.thread).toContainText(image);
  await app.node("Web").dblclick();
  await app.name(image);
  await expect(app.node(image)).toBeVisible();
  await expect(app.page.locator("main").locator("script, img")).toHaveCount(0);

  const response = await app.page.reload();
  expect(response?.headers()["content-security-policy"]).toContain("default-src 'self'");
  await expect(app.node(script)).toBeVisible();
  await expect(app.page).toHaveTitle("Shop · Charrette");
});
