import { centreOf } from "./support/app";
import { frameTitle, GROUPED_ROOM, menuItem, onScreen, stored } from "./support/editing";
import { expect, test } from "./support/fixtures";

test.use({ viewport: { width: 1280, height: 800 } });

test("links are moved, shapes resized, and groups left, each as one change", async ({ app, suite }) => {
  const { page } = app;
  const id = await suite.createRoom(GROUPED_ROOM);
  const here = stored(suite, id);
  const { nodes, groups } = await here.room();
  const handle = (sides: string) => page.locator(`.resize-handles [data-sides="${sides}"]`);
  const pull = async (sides: string, x: number, y: number) => {
    const [from, zero, by] = [
      await centreOf(handle(sides)),
      await onScreen(app, 0, 0),
      await onScreen(app, x, y),
    ];
    await app.drag(handle(sides), { x: from.x + by.x - zero.x, y: from.y + by.y - zero.y });
  };
  const undoToStart = async () => {
    await page.keyboard.press("Control+z");
    await expect.poll(here.room).toMatchObject({ nodes, groups });
    await expect.poll(here.links).toEqual(["web api", "api db"]);
    await page.keyboard.press("Escape");
  };
  await app.openRoom(id);

  await test.step("a link's end is dragged to a node, or picked by name", async () => {
    await page.getByText("calls").click();
    await app.review("link-ends");
    await app.drag(page.locator("[data-end=source]"), await centreOf(app.node("Mailer")));
    await expect
      .poll(async () => (await here.room()).edges[0])
      .toMatchObject({ id: "calls", source: "mail" });
    await page.keyboard.press("Control+z");
    await app.choose(app.details.getByLabel("To", { exact: true }), "Store");
    await expect.poll(here.links).toEqual(["web db", "api db"]);
    await undoToStart();
  });

  await test.step("a link dropped in a frame ends on the group, unless it starts there", async () => {
    const inFrame = await onScreen(app, 300, 150);
    for (const label of ["API", "Mailer"]) {
      await app.node(label).hover();
      await app.drag(app.node(label).locator("[data-handlepos=top]"), inFrame);
    }
    await expect.poll(here.links).toEqual(["web api", "api db", "mail backend"]);
    await undoToStart();
  });

  await test.step("a component is resized by a corner, and by keys", async () => {
    await app.node("Web").click();
    await pull("top left", -40, -20);
    await expect.poll(here.node("Web")).toMatchObject({ x: -40, y: -20, width: 200, height: 84 });
    await app.review("resized");
    await undoToStart();
    await app.node("Web").click();
    await page.keyboard.press("Control+ArrowRight");
    await expect.poll(here.node("Web")).toMatchObject({ x: 0, width: 168 });
    await undoToStart();
  });

  await test.step("a taller group spreads its members", async () => {
    await frameTitle(app, "Backend").click();
    await pull("bottom left", 0, 80);
    await expect.poll(here.node("Store")).toMatchObject({ x: 280, y: 320, width: 160 });
    await undoToStart();
  });

  await test.step("a component dragged out of a frame leaves the group", async () => {
    await app.drag(app.node("Store"), await onScreen(app, 40, 200));
    await expect.poll(async () => (await here.node("Store")())?.x).toBeLessThan(100);
    expect((await here.node("Store")())?.group).toBeFalsy();
    expect((await here.room()).groups[0]).toMatchObject({ x: groups[0]?.x, width: groups[0]?.width });
    await undoToStart();
  });

  await test.step("undo straight after an arrow key undoes that move, also from a dropdown", async () => {
    await app.node("Web").click();
    await app.details.getByLabel("Kind").focus();
    await app.details.getByLabel("Kind").selectOption("Gateway");
    await app.node("Web").press("ArrowDown");
    await page.keyboard.press("Control+z");
    await expect(app.button("Redo")).toBeEnabled();
    await expect.poll(here.node("Web")).toMatchObject({ y: 0, kind: "KIND_GATEWAY" });
    await app.details.getByLabel("Kind").focus();
    await undoToStart();
  });

  await test.step("a double click on Group makes one group, ready to be named", async () => {
    await app.node("Web").click();
    await app.button("Group the selection").dblclick();
    await app.name("Edge");
    await expect
      .poll(async () => (await here.room()).groups.map(({ label }) => label))
      .toEqual(["Backend", "Edge"]);
  });
});

test("the menu offers what fits the thing under the pointer, or in focus", async ({ app, suite }) => {
  const { page } = app;
  const id = await suite.createRoom(GROUPED_ROOM);
  const here = stored(suite, id);
  const menu = (name: string) => page.getByRole("menu", { name });
  await app.openRoom(id);

  await test.step("a component, by keyboard", async () => {
    await app.node("Mailer").press("Shift+F10");
    await expect(menuItem(app, "Cut")).toBeFocused();
    await app.review("menu-component");
    await page.keyboard.press("Escape");
    await expect(app.node("Mailer")).toBeFocused();
    for (const key of ["Shift+F10", "End", "ArrowDown", "ArrowUp", "Enter"]) await page.keyboard.press(key);
    await expect.poll(here.labels).toEqual(["Web", "API", "Store"]);
  });

  await test.step("the background", async () => {
    const spot = await onScreen(app, 100, 200);
    await page.mouse.click(spot.x, spot.y, { button: "right" });
    await menuItem(app, "Add a component").dblclick();
    await app.name("Cache");
    await expect.poll(here.node("Cache")).toMatchObject({ y: expect.closeTo(168, -1) });
    await expect(app.nodes).toHaveCount(4);
  });

  await test.step("a link", async () => {
    await page.getByText("calls").click({ button: "right" });
    await expect(menu("Connection")).toBeVisible();
    await menuItem(app, "Reverse the connection").click();
    await expect.poll(here.links).toEqual(["api web", "api db"]);
  });

  await test.step("a selection, which is aligned and distributed", async () => {
    await app.node("Web").click();
    await app.node("Cache").click({ modifiers: ["Shift"] });
    await app.node("Web").click({ button: "right" });
    await expect(menuItem(app, "Distribute vertically")).toBeDisabled();
    await app.review("menu-selection");
    await menuItem(app, "Align left").click();
    await expect.poll(here.node("Cache")).toMatchObject({ x: 0 });
    await app.node("Store").click({ modifiers: ["Shift"] });
    await page.keyboard.press("Alt+Shift+V");
    await expect.poll(async () => (await here.node("Cache")())?.y).toBeLessThan(130);
    await page.keyboard.press("Escape");
  });

  await test.step("a group, from anywhere in its frame", async () => {
    const spot = await onScreen(app, 290, 150);
    await page.mouse.click(spot.x, spot.y, { button: "right" });
    await expect(menu("Group")).toBeVisible();
    await menuItem(app, "Ungroup").click();
    await expect(frameTitle(app, "Backend")).toBeHidden();
    await expect(app.nodes).toHaveCount(4);
  });

  await app.button("Keyboard and mouse").click();
  await expect(page.getByRole("dialog")).toContainText(/Duplicate\s*Ctrl\+D.*Align left\s*Alt\+A/);
});

test("what is typed outlasts a reload, and the removal of what it was for", async ({ app, suite }) => {
  const { page } = app;
  const id = await suite.createRoom(GROUPED_ROOM);
  const here = stored(suite, id);
  const remove = (node: string) =>
    suite.call("POST", `/rooms/${id}/changes`, { ops: [{ removeNode: { id: node } }] });
  const rescued = page.getByRole("dialog").getByLabel("Your text");
  await app.openRoom(id);

  await test.step("the details panel opens again, with the text", async () => {
    await app.node("API").click();
    await app.details.getByLabel("Responsibility").fill("Takes ord");
    await app.openRoom(id);
    await expect(app.details.getByLabel("Responsibility")).toBeFocused();
    await page.keyboard.type("ers\n");
    await expect.poll(here.node("API")).toMatchObject({ responsibility: "Takes orders" });
  });

  await test.step("a name carries on in a dialog, and runs no shortcut", async () => {
    await app.node("Web").dblclick();
    await page.keyboard.type("Shop");
    await remove("web");
    await expect(rescued).toBeFocused();
    await page.keyboard.type(" connector");
    await app.review("removed-while-typing");
    await page.keyboard.press("Enter");
    await expect.poll(here.labels).toEqual(["API", "Store", "Mailer", "Shop connector"]);
  });

  await test.step("so does a field of the details, through a reload too", async () => {
    await app.node("Mailer").click();
    await app.details.getByLabel("Technology").fill("Postfix");
    await remove("mail");
    await expect(rescued).toHaveValue("Postfix");
    await app.openRoom(id);
    await expect(rescued).toHaveValue("Postfix");
    await app.button("Discard").click();
  });
});
