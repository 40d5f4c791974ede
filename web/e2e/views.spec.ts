import { centreOf } from "./support/app";
import { DOMAINS, TICKETS } from "./support/design";
import { expect, test } from "./support/fixtures";

test("views collapse, focus and hide, follow the address, and move nothing", async ({ app, suite }) => {
  const { page, viewBar, viewsPanel } = app;
  const id = await suite.drawRoom(DOMAINS);
  const stored = await suite.readRoom(id);
  await app.openRoom(id);

  await test.step("the overview, with its counts, bundles and findings", async () => {
    await app.button("Views").click();
    await app.button("Overview").click();
    await expect(app.collapsed("Orders")).toContainText("5 components");
    await expect(app.collapsed("Orders").locator(".member-chips i")).toHaveCount(5);
    await expect(app.collapsed("Orders").locator(".findings")).toBeVisible();
    await app.review("views-overview");
    await page.keyboard.press("Escape");
    await expect(viewsPanel).toBeHidden();
    await app.button(/^Orders to Billing: \d connections/).press("Enter");
    await expect(app.details).toContainText("Orders Worker → Billing API refunds");
    await app.review("views-bundle");
  });

  await test.step("a group expands, and collapses again", async () => {
    await app.button("Close details").click();
    await app.collapsed("Orders").dblclick();
    await expect(app.node("Orders Store")).toBeVisible();
    await expect(viewBar).toContainText("5 groups collapsed");
    await app.review("views-expanded");
    await app.node("Orders Store").click();
    await page.keyboard.press("x");
    await expect(app.collapsed("Orders")).toBeVisible();
  });

  await test.step("a group with its neighbours, less the telemetry", async () => {
    await app.button("Focus").click();
    await expect(app.node("Metrics")).toHaveClass(/neighbour/);
    await app.button("Close details").click();
    await app.review("views-group");
    await app.button("Views").click();
    await viewsPanel.getByRole("button", { name: "Observability" }).click();
    await expect(app.node("Metrics")).toBeHidden();
    await expect(viewBar).toContainText("Observability hidden");
  });

  await test.step("a reload and Back, while the conversation is still loading", async () => {
    await page.route(/\/sessions/, () => undefined);
    await page.reload();
    await expect(app.node("Orders Store")).toBeVisible();
    await expect(app.node("Metrics")).toBeHidden();
    await page.goBack();
    await expect(app.node("Metrics")).toBeVisible();
    await page.unroute(/\/sessions/);
  });

  await test.step("a drag is refused with the reason", async () => {
    const from = await centreOf(app.node("Orders Store"));
    await app.drag(app.node("Orders Store"), { x: from.x + 60, y: from.y + 60 });
    await expect(page.getByText("A view is laid out for you")).toBeVisible();
    await app.button("Whole room").click();
    await expect(app.nodes).toHaveCount(32);
    expect(await suite.readRoom(id)).toEqual(stored);
  });
});

test("on a laptop, panes and panels leave the picture its room", async ({ app, suite }) => {
  const { page } = app;
  const message = page.getByRole("textbox", { name: "Message" });
  const id = await suite.drawRoom(DOMAINS);
  await page.setViewportSize({ width: 1280, height: 800 });

  await test.step("the document waits to be asked for, and the conversation gives way to the list", async () => {
    await app.openRoom(id);
    await expect(message).toBeVisible();
    await expect(app.document).toBeHidden();
    await app.button("Views").click();
    await expect(message).toBeHidden();
    await app.button("Close views").click();
    await expect(message).toBeVisible();
  });

  await test.step("a focus is fitted beside the details", async () => {
    const reach = () =>
      app.nodes.evaluateAll((all) => Math.max(...all.map((it) => it.getBoundingClientRect().right)));
    await app.find("orders api");
    await expect(app.node("Orders API")).toBeFocused();
    await page.keyboard.press("Shift+F");
    await expect(app.nodes).toHaveCount(6);
    const edge = (await app.details.boundingBox())?.x ?? 0;
    await expect.poll(reach).toBeLessThan(edge);
    await app.button("Close details").click();
    await expect.poll(reach).toBeGreaterThan(edge);
  });

  await test.step("a link to a view opens no pane, and keys work from the header", async () => {
    await page.reload();
    await expect(app.nodes).toHaveCount(6);
    await expect(message).toBeHidden();
    await app.button("Conversation").click();
    await expect(message).toBeVisible();
    await page.keyboard.press("o");
    await expect(app.collapsed("Orders")).toBeVisible();
    await app.button("Export").click();
    await page.keyboard.press("Escape");
    await page.keyboard.press("w");
    await expect(app.viewBar).toBeHidden();
  });

  await test.step("a flow says when a hidden kind takes steps from it", async () => {
    await app.openRoom(id, "?view=flow:Place an order&hide=gateway");
    await expect(app.viewBar).toContainText("2 of 3 steps left out");
  });
});

test("a view is live, takes edits, and does not hide a plan", async ({ app, suite }) => {
  const { page } = app;
  const id = await suite.drawRoom(TICKETS);
  await app.openRoom(id);
  await app.node("Orders").click();
  await page.keyboard.press("Shift+F");
  await expect(app.nodes).toHaveCount(2);
  await app.details.getByLabel("Name").fill("Sales");
  await page.keyboard.press("Enter");
  await expect(app.node("Sales")).toBeVisible();
  await expect(app.viewBar).toContainText("Around Sales");

  const target = (await suite.readRoom(id)).nodes.find(({ label }) => label === "Sales")?.id;
  const ops = [{ addNode: { id: "audit", label: "Audit" } }, { addEdge: { source: "audit", target } }];
  await suite.call("POST", `/rooms/${id}/changes`, { ops });
  await expect(app.node("Audit")).toBeVisible();

  const { sessions } = await suite.call<{ sessions: { id: string }[] }>("GET", `/rooms/${id}/sessions`);
  await suite.turn(sessions[0]?.id ?? "", { proposal: { components: [{ name: "Fraud Check" }] } });
  await expect(app.ghosts).toHaveCount(1);
  await expect(page.getByText("The whole room is on show, to preview the plan")).toBeVisible();
  await page.goBack();
  await expect(page.getByRole("region", { name: "Hidden preview" })).toContainText("A plan is waiting");
  await app.review("views-plan");
  await app.button("Preview it").click();
  await expect(app.ghosts).toHaveCount(1);
});

test("a view is saved, updated, renamed and deleted, and others see each", async ({
  app,
  suite,
  newBrowser,
}) => {
  const { page, viewBar } = app;
  const id = await suite.drawRoom(DOMAINS);
  await app.openRoom(id, "?view=overview");
  await app.button("Save view").click();
  await page.keyboard.type("Domains");
  await app.review("views-save");
  await page.keyboard.press("Enter");
  await expect(viewBar.getByRole("status").getByRole("heading")).toHaveText("Domains");

  const other = await newBrowser(suite);
  await other.openRoom(id, new URL(page.url()).search);
  await expect(other.node("Metrics")).toBeVisible();

  await app.button("Views").click();
  await app.button("Observability").click();
  await expect(viewBar).toContainText("Domains (changed)");
  await app.review("views-changed");
  await app.button("Update the saved view").click();
  await expect(other.node("Metrics")).toBeHidden();

  await app.button("Rename Domains").click();
  await page.keyboard.type("Map");
  await page.keyboard.press("Enter");
  await expect(other.viewBar.getByRole("status").getByRole("heading")).toHaveText("Map");

  await app.button("Delete Map").click();
  await expect(other.page.getByText("The view “Map” was deleted.")).toBeVisible();
  await expect(other.viewBar.getByRole("status").getByRole("heading")).toHaveText("Overview");
  await expect(viewBar.getByRole("status").getByRole("heading")).toHaveText("Overview");
  await page.getByRole("region", { name: "Notices" }).getByRole("button", { name: "Undo" }).click();
  await app.button("Map").click();
  await expect(viewBar.getByRole("status").getByRole("heading")).toHaveText("Map");

  await app.button("History").click();
  await expect(page.getByRole("region", { name: "History" }).getByRole("listitem").first()).toContainText(
    "Map",
  );
  await app
    .button(/^What changed/)
    .first()
    .click();
  await expect(page.getByRole("dialog")).toContainText("Saved the view “Map”");
});

test("a room is tidied top-down, keeps that direction, and undo turns it back", async ({ app, suite }) => {
  const { page } = app;
  await app.openRoom(await suite.drawRoom(TICKETS));
  const runs = async () => {
    const [from, to] = [await centreOf(app.node("Web App")), await centreOf(app.node("Gateway"))];
    return to.y - from.y > to.x - from.x ? "down" : "right";
  };
  await app.button("Direction").click();
  await page.getByRole("menuitemradio", { name: "Tidy top-down" }).click();
  await expect.poll(runs).toBe("down");
  await app.button("Direction").click();
  await expect(page.getByRole("menuitemradio", { checked: true })).toHaveText("Tidy top-down");
  await app.review("direction");
  await page.keyboard.press("Escape");
  await app.canvas.getByRole("button", { name: "Undo" }).click();
  await expect.poll(runs).toBe("right");
  await app.button("Direction").click();
  await expect(page.getByRole("menuitemradio", { checked: true })).toHaveText("Tidy left to right");
});
