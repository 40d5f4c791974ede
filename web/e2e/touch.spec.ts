import type { Locator } from "@playwright/test";
import { centreOf } from "./support/app";
import { DOMAINS } from "./support/design";
import { GROUPED_ROOM, menuItem, stored } from "./support/editing";
import { expect, test } from "./support/fixtures";

test.use({ viewport: { width: 375, height: 740 }, hasTouch: true, isMobile: true });

test("a finger pans, moves only what is selected, and holds for the menu", async ({ app, suite }) => {
  const { page } = app;
  const id = await suite.createRoom(GROUPED_ROOM);
  const here = stored(suite, id);
  const devtools = await page.context().newCDPSession(page);
  const touch = (type: "touchStart" | "touchMove" | "touchEnd", ...touchPoints: { x: number; y: number }[]) =>
    devtools.send("Input.dispatchTouchEvent", { type, touchPoints });
  const swipeDown = async (from: Locator) => {
    const { x, y } = await centreOf(from);
    await touch("touchStart", { x, y });
    for (const down of [20, 40, 60]) await touch("touchMove", { x, y: y + down });
    await touch("touchEnd");
  };
  await app.openRoom(id);
  await expect(app.node("Mailer")).toBeInViewport();

  await test.step("a long press opens the menu, which stays when the finger lifts", async () => {
    await touch("touchStart", await centreOf(app.node("Mailer")));
    await expect(page.getByRole("menu", { name: "Component" })).toBeInViewport({ ratio: 1 });
    await touch("touchEnd");
    await app.review("phone-menu");
    await menuItem(app, "Duplicate").tap();
    await expect.poll(here.labels).toHaveLength(5);
    await app.button("Close details").tap();
  });

  // With the clock stopped, a slow machine cannot turn a swipe into a long press.
  await page.clock.install();
  await page.clock.pauseAt(Date.now() + 60_000);
  const before = await centreOf(app.node("API"));
  await swipeDown(app.node("Web"));
  await page.clock.resume();
  await expect.poll(async () => (await centreOf(app.node("API"))).y).toBeGreaterThan(before.y + 30);
  expect(await here.node("Web")()).toMatchObject({ y: 0 });

  await app.node("Web").tap();
  await app.review("phone-selected");
  await page.clock.pauseAt(Date.now() + 120_000);
  await swipeDown(app.node("Web"));
  await page.clock.resume();
  await expect.poll(async () => (await here.node("Web")())?.y).toBeGreaterThan(20);
});

test("a drawing opens at reading size, and no sheet covers a toolbar or the banner", async ({
  app,
  suite,
}) => {
  const { page } = app;
  const expectUncovered = async (...names: string[]) => {
    for (const name of names) await app.button(name).tap({ trial: true });
  };
  const id = await suite.drawRoom(DOMAINS);
  await suite.call("POST", `/rooms/${id}/changes`, {
    ops: [{ updateNode: { id: (await suite.readRoom(id)).nodes[0]?.id, replicas: 2 } }],
  });
  await app.openRoom(id);
  await expect(app.node("Gateway")).toBeInViewport({ ratio: 0.99 });
  expect((await app.node("Gateway").boundingBox())?.width).toBeGreaterThan(100);
  await app.review("phone-opening");

  await app.node("Gateway").tap();
  await expect(app.details).toBeVisible();
  await expectUncovered("Add a note", "Zoom in", "Find");
  await app.button("Close details").tap();

  await app.button("History").tap();
  await page
    .getByRole("region", { name: "History" })
    .getByRole("listitem")
    .last()
    .getByRole("button")
    .first()
    .tap();
  await expectUncovered("Back to now", "Zoom in", "Find");
  await app.review("phone-history");
  await app.button("History").tap();
  await app.node("Gateway").tap();
  await expectUncovered("Back to now", "Zoom in", "Find");
  await app.review("phone-past-details");

  await page.setViewportSize({ width: 740, height: 375 });
  await expectUncovered("Back to now", "Zoom in", "Find");
  await app.review("phone-sideways-details");
});
