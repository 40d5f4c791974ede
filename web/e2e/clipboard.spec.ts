import { App, centreOf } from "./support/app";
import { frameTitle, GROUPED_ROOM, menuItem, onScreen, stored } from "./support/editing";
import { expect, test } from "./support/fixtures";

test.use({ viewport: { width: 1280, height: 800 }, permissions: ["clipboard-read", "clipboard-write"] });

test("shapes are copied, cut and duplicated, also to another room", async ({ app, suite, context }) => {
  const { keyboard } = app.page;
  const [id, otherId] = [await suite.createRoom(GROUPED_ROOM), await suite.createRoom()];
  const [here, there] = [stored(suite, id), stored(suite, otherId)];
  await app.openRoom(id);

  await test.step("a duplicate is selected, ready for the arrow keys", async () => {
    await app.node("Web").click();
    await keyboard.press("Control+d");
    await expect(app.node("Web").last()).toBeFocused();
    await keyboard.press("ArrowDown");
    await expect.poll(here.node("Web")).toMatchObject({ x: 24, y: 29 });
    await keyboard.press("Delete");
  });

  await test.step("a cut takes a group with its contents, and one undo brings all back", async () => {
    await frameTitle(app, "Backend").click();
    await keyboard.press("Control+x");
    await expect.poll(here.labels).toEqual(["Web", "Mailer"]);
    await keyboard.press("Control+z");
    await expect.poll(here.links).toEqual(["web api", "api db"]);
  });

  const other = new App(await context.newPage(), suite.url);
  await test.step("it is pasted at the pointer in another tab, as one change", async () => {
    await other.openRoom(otherId);
    await other.page.mouse.click(700, 420);
    await other.page.keyboard.press("Control+v");
    await expect.poll(there.labels).toEqual(["API", "Store"]);
    const { nodes, edges, groups } = await there.room();
    expect(edges).toMatchObject([{ source: nodes[0]?.id, target: nodes[1]?.id, label: "writes" }]);
    expect(nodes.map(({ group }) => group)).toEqual([groups[0]?.id, groups[0]?.id]);
    expect(groups[0]?.id).not.toBe("backend");
    const middle = await centreOf(other.page.locator(".frame"));
    expect(Math.hypot(middle.x - 700, middle.y - 420)).toBeLessThan(3);
    await other.page.keyboard.press("Control+z");
    await expect(other.page.locator(".react-flow__node")).toHaveCount(0);
    await other.page.close();
  });

  await test.step("a view and an earlier version copy, and take nothing", async () => {
    const clipboard = () => app.page.evaluate(() => navigator.clipboard.readText());
    const before = await here.room();
    await keyboard.press("o");
    await app.collapsed("Backend").click({ button: "right" });
    await expect(app.page.getByRole("menuitem")).toContainText(["Copy", "Rename"]);
    await expect(menuItem(app, "Duplicate")).toBeHidden();
    await app.page.evaluate(() => navigator.clipboard.writeText(""));
    await menuItem(app, "Copy").click();
    await expect.poll(clipboard).toContain('"Store"');
    await keyboard.press("Control+v");
    await expect(app.page.getByText("A view is laid out for you")).toBeVisible();
    await keyboard.press("w");

    await app.button("History").click();
    await app.page
      .getByRole("region", { name: "History" })
      .getByRole("listitem")
      .last()
      .getByRole("button")
      .first()
      .click();
    await expect(app.button("Back to now")).toBeVisible();
    await app.node("Mailer").click();
    await expect(app.page.locator(".resize-handles")).toHaveCount(0);
    for (const key of ["Control+x", "Control+d", "Control+v", "Control+ArrowRight", "Control+c"])
      await keyboard.press(key);
    await expect.poll(clipboard).toContain('"Mailer"');
    await app.button("Back to now").click();
    await expect(app.nodes).toHaveCount(4);
    expect(await here.room()).toEqual(before);
  });
});

test("Mermaid is pasted as a diagram, and other text as a note", async ({ app, suite, cleanConsole }) => {
  const { page } = app;
  const id = await suite.createRoom(GROUPED_ROOM);
  const here = stored(suite, id);
  const copy = (text: string) => page.evaluate((it) => navigator.clipboard.writeText(it), text);
  await app.openRoom(id);

  await copy("Ask about backups");
  const spot = await onScreen(app, 80, 180);
  await page.mouse.click(spot.x, spot.y, { button: "right" });
  await menuItem(app, "Paste").click();
  await expect
    .poll(here.node("Ask about backups"))
    .toMatchObject({ shape: "SHAPE_TEXT", y: expect.closeTo(160, -1) });

  await test.step("a text field keeps its own paste", async () => {
    await app.details.getByLabel("Text").selectText();
    await copy("Ask about restores");
    await page.keyboard.press("Control+v");
    await page.keyboard.press("Enter");
    await expect.poll(here.labels).toEqual(["Web", "API", "Store", "Mailer", "Ask about restores"]);
  });

  await copy(
    "```mermaid\r\nflowchart TD\r\n subgraph Search\r\n api[Indexer] --> i[(Index)]\r\n end\r\n lone[Crawler]\r\n```",
  );
  await page.mouse.click(1160, 680);
  await page.mouse.move(500, 500);
  await page.keyboard.press("Control+v");
  await expect.poll(here.node("Index")).toMatchObject({ shape: "SHAPE_CYLINDER" });
  await expect(app.edges).toHaveCount(3);
  await app.review("pasted-mermaid");
  await page.keyboard.press("Control+z");
  await expect(app.nodes).toHaveCount(5);

  cleanConsole.expect(/status of 400.*\/scan/);
  await copy("sequenceDiagram\n a->>b: hello");
  await page.keyboard.press("Control+v");
  await expect(page.getByRole("alert")).toContainText(/Nothing was pasted.*sequenceDiagram/);
  await copy("A note");
  await page.keyboard.press("Control+v");
  await expect(app.node("A note")).toBeVisible();
  await expect(page.getByRole("alert")).toHaveCount(0);
});
