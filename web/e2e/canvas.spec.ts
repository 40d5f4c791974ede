import { centreOf } from "./support/app";
import { expect, test } from "./support/fixtures";
import { LARGE_ROOM, SMALL_ROOM } from "./support/scenes";

test("a diagram is drawn with the mouse", async ({ app, suite }) => {
  const { page } = app;
  const id = await suite.createRoom(SMALL_ROOM);
  const stored = () => suite.readRoom(id);
  const storedNode = async (label: string) => (await stored()).nodes.find((node) => node.label === label);
  await app.openRoom(id);

  await test.step("add, name and give a role", async () => {
    const web = await centreOf(app.node("Web"));
    await page.mouse.dblclick(web.x, web.y + 220);
    await app.name("Cache");
    await app.details.getByRole("button", { name: "Data" }).click();
    await expect
      .poll(() => storedNode("Cache"))
      .toMatchObject({ role: "ROLE_DATA", shape: "SHAPE_CYLINDER" });
    await app.review("inspector");
  });

  await test.step("connect, and label the connection", async () => {
    await app.node("API").hover();
    await app.drag(app.node("API").locator("[data-handlepos=bottom]"), await centreOf(app.node("Store")));
    await expect.poll(async () => (await stored()).edges[1]).toMatchObject({ source: "api", target: "db" });
    const between = await centreOf(app.edges.nth(1));
    await page.mouse.dblclick(between.x, between.y);
    await app.name("writes");
    await app.details.getByLabel("Delivery").selectOption("Async");
    await expect
      .poll(async () => (await stored()).edges[1])
      .toMatchObject({ label: "writes", delivery: "DELIVERY_ASYNC" });
  });

  await test.step("drag", async () => {
    const web = await centreOf(app.node("Web"));
    await app.drag(app.node("Web"), { x: web.x, y: web.y - 150 });
    await expect.poll(async () => (await storedNode("Web"))?.y).toBeLessThan(-60);
  });

  await test.step("group, and move the group by its title", async () => {
    await app.node("API").click();
    await app.node("Store").click({ modifiers: ["Shift"] });
    await app.button("Group the selection").click();
    await app.name("Backend");
    const title = page.locator(".frame-title", { hasText: "Backend" });
    const { x, y } = await centreOf(title);
    // By its words, since an edge may cross the middle of the bar.
    await app.drag(title, { x, y: y + 90 }, { x: 30, y: 20 });
    await expect.poll(async () => (await storedNode("Store"))?.y).toBeGreaterThan(240);
    expect((await storedNode("API"))?.group).toBe((await stored()).groups[0]?.id);
  });

  await test.step("note and tidy", async () => {
    await app.button("Add a note").click();
    await app.name("Backups run nightly");
    await expect.poll(() => storedNode("Backups run nightly")).toMatchObject({ shape: "SHAPE_TEXT" });
    const untidy = await stored();
    await app.button("Tidy the layout").click();
    await expect.poll(async () => (await stored()).nodes).not.toEqual(untidy.nodes);
  });

  await test.step("history shows an earlier version, which cannot be edited", async () => {
    await app.button("History").click();
    const changes = page.getByRole("region", { name: "History" }).getByRole("listitem");
    await expect(changes.last()).toContainText("Added 3 components");
    await app.review("history");
    await changes.last().getByRole("button").first().click();
    await expect(app.nodes).toHaveCount(3);
    await expect(app.button("Add a note")).toBeHidden();
    await app.button("Back to now").click();
    await expect(app.nodes).toHaveCount(5);
  });
});

test("a diagram is drawn with the keyboard", async ({ app, suite }) => {
  const { keyboard } = app.page;
  const id = await suite.createRoom(SMALL_ROOM);
  await app.openRoom(id);

  await app.node("Web").focus();
  await keyboard.press("Tab");
  await keyboard.press("Enter");
  await keyboard.press("F2");
  await app.name("Gateway");
  await expect(app.node("Gateway")).toBeFocused();
  await keyboard.press("Shift+ArrowRight");
  await expect
    .poll(async () => (await suite.readRoom(id)).nodes[1])
    .toMatchObject({ label: "Gateway", x: 300 });

  await keyboard.press("c");
  await app.name("Worker");
  await keyboard.press("d");
  await expect(app.details).toBeFocused();
  await app.choose(app.details.getByLabel("Connect to"), "Store");
  await app.button("Connect").press("Enter");
  await expect(app.edges).toHaveCount(2);

  await app.node("Worker").press("Delete");
  await expect(app.edges).toHaveCount(1);
  await keyboard.press("Control+z");
  await expect(app.node("Worker")).toBeVisible();
  await expect(app.edges).toHaveCount(2);
  await keyboard.press("Control+Shift+z");
  await expect(app.node("Worker")).toBeHidden();

  await app.button("Keyboard and mouse").press("Enter");
  await app.review("shortcuts");
  await keyboard.press("Escape");
  await expect(app.button("Keyboard and mouse")).toBeFocused();
});

test("a component is given a kind, a technology and replicas", async ({ app, suite }) => {
  const origin = { source: "compose", file: "compose.yaml", line: 12, key: "api" };
  const id = await suite.createRoom([...SMALL_ROOM, { updateNode: { id: "api", origin } }]);
  const kicker = app.node("API").locator(".kicker");
  const type = async (field: string, text: string) => {
    await app.details.getByLabel(field).fill(text);
    await app.page.keyboard.press("Enter");
  };
  await app.openRoom(id);
  await app.node("API").click();
  await expect(app.details.getByRole("group", { name: "Origin" })).toContainText("compose.yaml:12");

  await app.details.getByLabel("Kind").selectOption("Cache");
  await expect(kicker).toHaveText("CACHE");
  await expect(app.details.getByLabel("Shape").locator(":checked")).toHaveText("Cylinder");
  await type("Technology", "Redis");
  await type("Replicas", "3");
  await expect(kicker).toHaveText("REDIS ×3");
  await app.review("typed-part");

  await type("Kicker", "A kicker that is far too long for any shape to hold on one line of its own");
  await expect(kicker).toHaveText(/ ×3$/);
  await type("Replicas", "");
  await expect(kicker).not.toContainText("×");
  await expect.poll(async () => (await suite.readRoom(id)).nodes[1]).not.toHaveProperty("replicas");
});

test("an edit that the server refuses rolls back visibly", async ({ app, suite, cleanConsole }) => {
  cleanConsole.expect(/status of 400.*\/changes/);
  await app.openRoom(await suite.createRoom(SMALL_ROOM));
  await app.node("API").dblclick();
  await app.page.getByRole("textbox", { name: "Rename" }).fill("A NUL \0 is refused");
  await app.page.keyboard.press("Enter");
  await expect(app.page.getByRole("alert")).toContainText("Not saved: Rename “API”");
  await expect(app.node("API")).toBeVisible();
  await app.review("rolled-back");
});

test("a drag among 500 nodes redraws only what moves", async ({ app, suite }) => {
  const id = await suite.createRoom(LARGE_ROOM);
  await app.openRoom(id);
  await expect(app.nodes).toHaveCount(500);
  await expect(app.edges).toHaveCount(475);

  await test.step("it opens where it can be read, and leads to the rest", async () => {
    await expect(app.page.getByText("Service 0", { exact: true })).toBeInViewport();
    await expect(app.page.locator(".zoom-level")).toHaveText("70%");
    await expect(app.canvas).toContainText("Part of 500 components");
    await app.button("Show all").click();
    await expect(app.page.getByTestId("rf__node-n499")).toBeInViewport();
    await expect(app.button("Show all")).toBeHidden();
  });

  const redrawn = await app.page.locator(".react-flow__viewport").evaluateHandle((viewport) => {
    const elements = new Set<Element | null>();
    const observer = new MutationObserver((mutations) => {
      for (const { target } of mutations)
        if (target instanceof Element) elements.add(target.closest(".react-flow__node, .edge, .edge-label"));
    });
    observer.observe(viewport, { subtree: true, attributes: true, childList: true });
    return elements;
  });
  const dragged = app.page.getByTestId("rf__node-n245");
  const start = await centreOf(dragged);
  await app.drag(dragged, { x: start.x, y: start.y + 14 });
  await expect.poll(async () => (await suite.readRoom(id)).nodes[245]?.y).toBeGreaterThan(12 * 130);
  expect(await redrawn.evaluate((elements) => elements.size)).toBeLessThan(10);
});
