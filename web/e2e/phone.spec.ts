import { boxesInOrder } from "./support/app";
import { DOMAINS, FLAWED, TICKETS } from "./support/design";
import { expect, test } from "./support/fixtures";
import { COMPOSE, NEXT_COMPOSE, writeRepository } from "./support/repository";
import { ASK, SHOP } from "./support/scenes";

test.use({ viewport: { width: 375, height: 740 }, hasTouch: true, isMobile: true });

test("a system can be designed on a phone", async ({ app, provider }) => {
  const review = async (state: string) => {
    await app.review(`phone-${state}`);
    expect(await app.page.evaluate(() => document.documentElement.scrollWidth)).toBe(375);
  };
  provider.reply("analyze", ASK);
  provider.reply("plan", SHOP);
  await app.openHome();
  await app.button("Online shop").tap();
  await review("home");
  await app.button("Start designing").tap();
  await expect(app.button("Skip and plan")).toBeInViewport();
  await review("questions");
  await app.button("Skip and plan").tap();
  await expect(app.button("Draw this plan")).toBeInViewport();
  await review("plan");

  await app.button("Canvas").tap();
  await expect(app.ghosts.first()).toBeInViewport({ ratio: 0.99 });
  await review("preview");
  await app.button("Show all").tap();
  await expect(app.ghosts.last()).toBeInViewport();
  await app.button("Draw").tap();
  await app.node("Shop API").tap();
  await expect(app.details.getByLabel("Name")).toHaveValue("Shop API");
  await review("details");
});

for (const viewport of [
  { width: 740, height: 340 },
  { width: 844, height: 390 },
]) {
  test(`held sideways at ${viewport.width} pixels, the thread has most of the height`, async ({
    app,
    suite,
    provider,
  }) => {
    provider.reply("analyze", ASK);
    provider.reply("plan", SHOP);
    await app.page.setViewportSize(viewport);
    await app.openRoom(await suite.createRoom());
    await app.say("A shop");
    await expect(app.button("Skip and plan")).toBeInViewport({ ratio: 1 });
    expect((await app.thread.boundingBox())?.height).toBeGreaterThan(viewport.height * 0.55);
    await app.review(`sideways-${viewport.width}-questions`);
    await app.button("Skip and plan").tap();
    await expect(app.button("Draw this plan")).toBeInViewport({ ratio: 1 });
    await expect(app.button("More")).toBeInViewport({ ratio: 1 });
  });
}

test("the history covers neither the toolbar nor the banner, upright or sideways", async ({ app, suite }) => {
  const id = await suite.drawRoom(TICKETS);
  await suite.call("POST", `/rooms/${id}/changes`, { ops: [{ addNode: { label: "Audit" } }] });
  await app.openRoom(id);
  await app.button("History").tap();
  await app.page.getByRole("region", { name: "History" }).getByText("from a plan").tap();
  for (const viewport of [
    { width: 375, height: 740 },
    { width: 740, height: 340 },
  ]) {
    await app.page.setViewportSize(viewport);
    await app.button("Zoom in").tap({ trial: true });
    await app.button("Back to now").tap({ trial: true });
    await app.review(`phone-history-${viewport.width}`);
  }
});

test("the document is read and edited on a phone", async ({ app, suite }) => {
  await app.openRoom(await suite.drawRoom(TICKETS));
  await app.button("Document").tap();
  await expect(app.part("Overview")).toBeInViewport();
  await app.review("phone-document");
  await app.button("Hold a seat").tap();
  await app.button("See it on the canvas").tap();
  await expect(app.node("Seat Holds")).toBeInViewport();
  await expect(app.page.locator(".edge-steps")).toHaveCount(3);
  await app.review("phone-highlight");

  await app.button("Document").tap();
  await app.button("Edit flow Pay").tap();
  await app.document.getByLabel("Title").fill("Checkout");
  await expect(app.button("Save")).toBeInViewport();
  await app.review("phone-flow-form");
  await app.button("Save").tap();
  await expect(app.part("Checkout")).toBeVisible();
  expect(await app.page.evaluate(() => document.documentElement.scrollWidth)).toBe(375);
});

test("a design is reviewed on a phone", async ({ app, suite }) => {
  await app.openRoom(await suite.drawRoom(FLAWED));
  await app.button(/^Review 1 error/).tap();
  await app.reviewPane.getByRole("article").first().getByRole("button").first().tap();
  await app.review("phone-review");
  await app.button("See it on the canvas").tap();
  await expect(app.node("Orders")).toBeInViewport();

  await app.button(/^Review/).tap();
  await app.button("Load").tap();
  await app.review("phone-load");
  await app.button(/^Seat Holds Stops/).tap();
  await expect(app.page.getByRole("region", { name: "What if" })).toContainText("Hold a seat");
  await app.review("phone-what-if");
  expect(await app.page.evaluate(() => document.documentElement.scrollWidth)).toBe(375);
});

test("an update is previewed, and read in the history, on a phone", async ({ app, suite }, info) => {
  const file = (compose: string) => `${writeRepository(info, compose)}/deploy/compose.yaml`;
  await app.openRoom(await suite.createRoom());
  await app.button("Canvas").tap();
  await app.pick("Files…", file(COMPOSE));
  await expect(app.nodes).toHaveCount(4);
  await app.pick("Files…", file(NEXT_COMPOSE));
  await expect(app.ghosts).toBeInViewport();
  await app.review("phone-update");
  await app.button("Apply").tap();
  await app.button("History").tap();
  await app.button("What changed in version 2").tap();
  await expect(app.page.getByRole("img", { name: /marked/ })).toBeInViewport();
  await app.review("phone-change");
  expect(await app.page.evaluate(() => document.documentElement.scrollWidth)).toBe(375);
});

test("a large room is searched, viewed and presented on a phone", async ({ app, suite }) => {
  const { page } = app;
  const review = async (state: string) => {
    await app.review(`phone-${state}`);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(375);
  };
  await app.openRoom(await suite.drawRoom(DOMAINS));
  await review("map");
  await app.button("Find").tap();
  await page.keyboard.type("billing");
  await review("find");
  await page.getByRole("option", { name: "Billing Store" }).tap();
  await expect(app.node("Billing Store")).toBeInViewport({ ratio: 0.99 });
  await review("found");
  await app.button("Close details").tap();

  await app.button("Views").tap();
  await app.button("Overview").tap();
  await expect(app.collapsed("Orders")).toBeVisible();
  await review("views");
  await app.button("Close views").tap();

  await app.button("Present").tap();
  const title = page.getByRole("dialog").getByRole("heading");
  await expect(title).toHaveText("Shop");
  await expect(page.getByRole("dialog").locator(".collapsed-group")).toHaveCount(6);
  const [first = ""] = await boxesInOrder(page.getByRole("dialog"));
  await page.touchscreen.tap(300, 400);
  await expect(title).toHaveText(first);
  const devtools = await page.context().newCDPSession(page);
  /** Each finger goes from one x to another. */
  const slide = async (...fingers: [from: number, to: number][]) => {
    for (const [type, share] of [
      ["touchStart", 0],
      ["touchMove", 0.5],
      ["touchMove", 1],
    ] as const) {
      const touchPoints = fingers.map(([from, to], id) => ({ id, x: from + share * (to - from), y: 400 }));
      await devtools.send("Input.dispatchTouchEvent", { type, touchPoints });
    }
    await devtools.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  };
  await slide([120, 300]);
  await expect(title).toHaveText("Shop");
  await slide([160, 80], [220, 300]);
  await expect(app.button("Fit the slide")).toBeVisible();
  await slide([300, 120]);
  await review("present-zoomed");
  await expect(title).toHaveText("Shop");
  await app.button(/^Slide 1 of/).tap();
  await app.button(/Sends the basket/).tap();
  await expect(page.locator(".slide-stage .edge.lit")).toBeAttached();
  await review("present");
  await app.button("End the presentation").tap();
  await expect(title).toBeHidden();
});

test("a design is discussed, and an alternative compared and adopted, on a phone", async ({ app, suite }) => {
  const { page } = app;
  const review = async (state: string) => {
    await app.review(`phone-${state}`);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(375);
  };
  const id = await suite.drawRoom(FLAWED);
  const copy = await suite.call<{ id: string }>("POST", "/rooms", { from: id });
  await suite.call("POST", `/rooms/${copy.id}/changes`, { ops: [{ addNode: { label: "Audit Log" } }] });
  await app.openRoom(id);
  await app.find("Booking");
  await app.button("Comment on this component").tap();
  await app.comment("Three replicas may be too few in the first minute of a sale.");
  await app.saved();
  await review("comments");
  await app.button("Canvas").tap();
  await expect(app.button("1 comment on Booking")).toBeInViewport();
  await review("pin");

  await app.button("More").tap();
  await page.getByRole("menuitem", { name: "Alternatives…" }).tap();
  await page.getByRole("link", { name: /^Compare with/ }).waitFor();
  await review("alternatives");
  await page.getByRole("link", { name: /^Compare with/ }).tap();
  await expect(page.getByRole("img", { name: /^The design/ })).toHaveCount(2);
  await review("compare");
  await page.getByRole("table").scrollIntoViewIfNeeded();
  await review("compare-loads");
  await page.getByRole("link", { name: "Adopt this…" }).tap();
  await expect(app.button("Adopt")).toBeInViewport({ ratio: 1 });
  await review("adoption");
  await app.button("Adopt").tap();
  await expect(app.document.getByRole("article", { name: /^Whether to adopt/ })).toBeInViewport();
});
