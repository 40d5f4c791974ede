import { DOMAINS } from "./support/design";
import { expect, test } from "./support/fixtures";

test("anything is found from the keyboard, and shown at a size that can be read", async ({ app, suite }) => {
  const { page } = app;
  await app.openRoom(await suite.drawRoom(DOMAINS));
  const options = page.getByRole("listbox").getByRole("option");

  await test.step("from far away, groups have their names", async () => {
    const names = app.canvas.locator(".group-name");
    await expect(names).toHaveCount(6);
    for (const name of await names.all()) expect((await name.boundingBox())?.height).toBeGreaterThan(12);
    expect(await names.evaluateAll((all) => all.filter((it) => it.scrollWidth > it.clientWidth).length)).toBe(
      0,
    );
    await expect(app.canvas.locator(".frame-title bdi").first()).toHaveCSS("opacity", "0");
    await app.review("far-names");
  });

  await test.step("by a misspelt name", async () => {
    await page.keyboard.press("/");
    await page.keyboard.type("shiping wor");
    await expect(options).toHaveText([/^Shipping Worker/]);
    await page.keyboard.press("Enter");
    await expect(app.details.getByLabel("Name")).toHaveValue("Shipping Worker");
    await expect(app.node("Shipping Worker")).toBeFocused();
    await expect(app.node("Shipping Worker")).toBeInViewport({ ratio: 0.99 });
    expect((await app.node("Shipping Worker").boundingBox())?.width).toBeGreaterThan(140);
    await app.review("found");
  });

  await test.step("by technology, while typing somewhere else", async () => {
    await page.getByRole("textbox", { name: "Message" }).focus();
    await app.find("cassandra");
    await expect(app.details.getByLabel("Name")).toHaveValue("Search Store");
  });

  await test.step("by kind, with the button and the arrows", async () => {
    await app.button("Find").click();
    await page.keyboard.type("queue");
    await expect(options).toHaveCount(6);
    await app.review("find");
    await page.keyboard.press("ArrowDown");
    await page.keyboard.press("Enter");
    await expect(app.details.getByLabel("Name")).toHaveValue("Catalog Jobs");
  });

  await test.step("nothing, and Escape keeps the selection", async () => {
    await app.find("zzzz");
    await expect(page.getByText("Nothing matches")).toBeVisible();
    await page.keyboard.press("Escape");
    await expect(page.getByRole("dialog")).toBeHidden();
    await expect(app.details).toBeVisible();
  });

  await test.step("the list to connect to is sorted, and searched", async () => {
    await app.details.getByLabel("Connect to").click();
    await expect(options.locator(".name")).toContainText([
      "Billing",
      "Billing API",
      "Billing Cache",
      "Catalog",
    ]);
    await page.keyboard.type("metr");
    await app.review("connect-to");
    await page.keyboard.press("Enter");
    await app.button("Connect").click();
    await expect(app.button("Catalog Jobs to Metrics")).toBeAttached();
  });
});

test("what a view leaves out is found too", async ({ app, suite }) => {
  await app.openRoom(await suite.drawRoom(DOMAINS), "?view=overview");
  await expect(app.collapsed("Orders")).toBeVisible();
  await app.find("orders store");
  await expect(app.node("Orders Store")).toBeInViewport({ ratio: 0.99 });
  await expect(app.viewBar).toContainText("5 groups collapsed");

  await app.find("place an order");
  await expect(app.nodes).toHaveCount(3);
  await app.find("metrics");
  await expect(app.viewBar).toBeHidden();
  await expect(app.node("Metrics")).toBeInViewport({ ratio: 0.99 });
  await expect(app.details.getByLabel("Name")).toHaveValue("Metrics");
});
