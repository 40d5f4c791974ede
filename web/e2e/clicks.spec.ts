import type { Locator } from "@playwright/test";
import { centreOf } from "./support/app";
import { expect, test } from "./support/fixtures";
import { ASK, DECIDE_TO_PLAN, plan, SHOP, SMALL_ROOM } from "./support/scenes";

/** The second click of a double click, on whatever the first has put under the pointer. */
async function secondClick(target: Locator) {
  const { mouse } = target.page();
  await expect(target).toBeEnabled();
  await target.hover();
  await mouse.down({ clickCount: 2 });
  await mouse.up({ clickCount: 2 });
}

test("a second click does not stop a turn or draw its plan", async ({ app, suite, provider }) => {
  const { page } = app;
  const started: string[] = [];
  page.on("request", (request) => {
    if (request.method() === "POST" && request.url().includes("/turns")) started.push(request.url());
  });
  const finish = provider.replyInPart("analyze", ASK, "decision");
  provider.reply("plan", SHOP);
  await app.openRoom(await suite.createRoom());
  await app.say("A shop");
  await secondClick(app.button("Stop"));
  finish();
  await app.button("Skip and plan").click();
  await secondClick(app.button("Draw this plan"));

  await test.step("nothing is exported before the plan is drawn", async () => {
    await app.button("Export").click();
    await page.getByRole("menuitem", { name: "SVG image" }).click();
    await expect(page.getByText("Draw the plan first")).toBeVisible();
    expect(started).toHaveLength(2);
  });

  await test.step("the keyboard draws, and keeps its place", async () => {
    await app.button("Draw this plan").press("Enter");
    await expect(app.nodes).toHaveCount(6);
    await expect(app.thread).toBeFocused();
  });

  await test.step("a removal that Allow edits forbids can be allowed or discarded", async () => {
    provider.reply("analyze", DECIDE_TO_PLAN);
    provider.reply(
      "plan",
      plan("No receipts.", { edits: [{ action: "remove", target: "Mailer", value: "" }] }),
    );
    await app.say("Drop the mailer");
    await expect(app.button("Draw this plan")).toBeEnabled();
    expect((await app.export("Mermaid")).text).toContain("Mailer");
    await expect(page.getByRole("region", { name: "Notices" })).toContainText("left out until you draw it");
    await page.getByRole("switch", { name: "Allow edits" }).uncheck();
    await expect(app.button("Draw this plan")).toBeDisabled();
    await expect(app.button("Allow edits")).toBeVisible();
    await app.review("edits-off");
    await app.button("Discard").click();
    await expect(app.thread).toContainText("You discarded the plan");
  });
});

test("a double click acts once, but still renames, and the toolbar’s Undo repeats", async ({
  app,
  suite,
}) => {
  const { page } = app;
  const id = await suite.createRoom(SMALL_ROOM);
  await app.openRoom(id);
  await app.button("Share").dblclick();
  await expect(page.getByRole("dialog")).toBeVisible();
  await app.button("Close").dblclick();

  await app.node("Web").click();
  await app.node("API").click({ modifiers: ["Shift"] });
  await app.canvas
    .getByRole("button", { name: /^Group/ })
    .first()
    .dblclick();
  await app.name("Front");
  await app.node("Store").dblclick();
  await app.name("Ledger");
  await expect.poll(async () => (await suite.readRoom(id)).nodes.at(-1)?.label).toBe("Ledger");
  expect((await suite.readRoom(id)).groups).toHaveLength(1);

  await app.button("History").click();
  await page
    .getByRole("region", { name: "History" })
    .getByRole("button", { name: /^Undo/ })
    .first()
    .dblclick();
  await expect(app.node("Store")).toBeVisible();

  await app.node("Store").dblclick();
  await app.name("Books");
  await expect.poll(async () => (await suite.readRoom(id)).nodes.at(-1)?.label).toBe("Books");
  expect((await suite.readRoom(id)).groups).toMatchObject([{ label: "Front" }]);

  await app.button("Undo").dblclick();
  await expect.poll(async () => (await suite.readRoom(id)).groups).not.toMatchObject([{ label: "Front" }]);
});

test.describe("on a touch screen", () => {
  test.use({ viewport: { width: 375, height: 740 }, hasTouch: true, isMobile: true });

  test("a double tap acts once", async ({ app, suite }) => {
    await app.openRoom(await suite.createRoom(SMALL_ROOM));
    const touchPoints = [await centreOf(app.button("Share"))];
    const devtools = await app.page.context().newCDPSession(app.page);
    // The times are given, so that a slow machine does not turn it into two taps.
    let timestamp = Date.now() / 1000;
    for (const type of ["touchStart", "touchEnd", "touchStart", "touchEnd"] as const) {
      timestamp += 0.06;
      const points = type === "touchStart" ? touchPoints : [];
      await devtools.send("Input.dispatchTouchEvent", { type, touchPoints: points, timestamp });
    }
    await app.review("phone-share");
    await expect(app.page.getByRole("dialog")).toBeVisible();
  });
});
