import { boxesInOrder, centreOf } from "./support/app";
import { DOMAINS, TICKETS } from "./support/design";
import { expect, test } from "./support/fixtures";

test("a large room is presented by its overview, its groups and its flow", async ({ app, suite }) => {
  const { page } = app;
  const id = await suite.drawRoom(DOMAINS);
  await app.openRoom(id);
  const show = page.getByRole("dialog", { name: "Presentation" });
  const title = show.getByRole("heading");
  const fullscreen = () => page.evaluate(() => document.fullscreenElement !== null);

  const ahead = page.waitForResponse(/view=group/);
  await app.button("Present").click();
  await expect(show.locator(".collapsed-group")).toHaveCount(6);
  await expect.poll(fullscreen).toBe(true);
  await ahead;
  await app.review("present-overview");

  await test.step("a slide is zoomed, and then a drag pans it instead of turning it", async () => {
    const box = show.locator(".collapsed-group").first();
    const fitted = await box.boundingBox();
    await page.mouse.move(700, 450);
    await page.mouse.wheel(0, -300);
    await expect(app.button("Fit the slide")).toBeVisible();
    const zoomed = await centreOf(box);
    await page.mouse.down();
    await page.mouse.move(500, 450, { steps: 4 });
    await page.mouse.up();
    await expect.poll(async () => (await centreOf(box)).x).toBeCloseTo(zoomed.x - 200, 0);
    await expect(title).toHaveText("Shop");
    await page.keyboard.press("f");
    await expect.poll(() => box.boundingBox()).toEqual(fitted);
    await page.keyboard.press("+");
    await expect(app.button("Fit the slide")).toBeVisible();
  });

  const [first = "", second = ""] = await boxesInOrder(show);
  for (const [key, expected] of [
    ["Space", first],
    ["PageDown", second],
    ["ArrowLeft", first],
    ["End", "Place an order"],
    ["Home", "Shop"],
  ] as const) {
    await page.keyboard.press(key);
    await expect(title).toHaveText(expected);
  }

  await expect(app.button("Fit the slide")).toBeHidden();

  await page.keyboard.press("l");
  await app.review("present-list");
  await show.getByRole("button", { name: "Stores the order" }).click();
  await expect(show.locator(".step-caption")).toContainText("Orders API Orders Store · step 2 of 3");
  await expect(show.locator(".react-flow__node.lit")).toHaveText([/Orders API/, /Orders Store/]);
  await expect(show.locator(".edge.lit")).toBeInViewport();
  await expect(show.getByRole("progressbar")).toHaveAttribute("value", "10");
  await expect(show.locator(".traveller")).toHaveCount(0);
  await app.review("present-step");

  await page.emulateMedia({ reducedMotion: "no-preference" });
  await page.keyboard.press("ArrowRight");
  await expect(show.locator(".traveller")).toBeAttached();
  await expect(show.locator(".edge.lit")).toHaveAttribute("aria-label", /^Orders API to Gateway/);

  // Keys that edit the canvas do nothing here.
  const stored = await suite.readRoom(id);
  for (const key of ["c", "Shift+T"]) await page.keyboard.press(key);
  await page.evaluate(() => document.exitFullscreen());
  await expect(show).toBeHidden();
  await expect(app.button("Present")).toBeFocused();
  expect(await suite.readRoom(id)).toEqual(stored);
});

test("saved views are presented, and stay live, where full screen is refused", async ({ app, suite }) => {
  const { page } = app;
  await page.addInitScript(() => {
    Element.prototype.requestFullscreen = () => Promise.reject(new TypeError("refused"));
  });
  const id = await suite.drawRoom(TICKETS);
  const around = (await suite.readRoom(id)).nodes.find(({ label }) => label === "Orders")?.id;
  const change = (...ops: object[]) => suite.call("POST", `/rooms/${id}/changes`, { ops });
  await change({ setView: { title: "Everything" } }, { setView: { title: "The record", around } });
  await app.openRoom(id);
  const show = page.getByRole("dialog", { name: "Presentation" });

  await page.keyboard.press("p");
  await expect(show.getByRole("heading")).toHaveText("Everything");
  expect(await show.boundingBox()).toEqual({ x: 0, y: 0, ...page.viewportSize() });
  await app.review("present-room");
  await app.button("Next").click();
  await expect(show.getByRole("heading")).toHaveText("The record");
  await change({ updateNode: { id: around, label: "Sales" } });
  await expect(show.locator(".shape")).toContainText(["Sales"]);
  await page.keyboard.press("Escape");
  await expect(show).toBeHidden();
});
