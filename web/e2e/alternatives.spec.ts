import { FLAWED, TICKETS } from "./support/design";
import { expect, test } from "./support/fixtures";

test.use({ viewport: { width: 1280, height: 800 } });

const WITH_READS = {
  components: [
    { name: "Seat Map", kind: "cache", technology: "Redis", responsibility: "Answers which seats are free" },
  ],
  connections: [{ from: "Booking", to: "Seat Map", label: "reads" }],
  flows: [
    {
      title: "Browse",
      perSecond: 2000,
      steps: [{ from: "Booking", to: "Seat Map", text: "Reads the free seats" }],
    },
  ],
};

test("an alternative is tried, compared, previewed and adopted, and the decision names the other", async ({
  app,
  suite,
}) => {
  const { page } = app;
  const id = await suite.drawRoom(FLAWED);
  await app.openRoom(id);
  await app.button("Alternatives").click();
  await page.getByLabel("Title of the copy").fill("With a seat map");
  await app.button("Try an alternative").dblclick();
  await expect(page.getByLabel("Room title")).toHaveValue("With a seat map");
  await app.find("Price Cache");
  await page.keyboard.press("Delete");
  await app.find("Payments");
  await app.rename("Payments", "Card Processor");
  await app.saved();
  await suite.draw(page.url().split("/").at(-1) ?? "", WITH_READS);

  await app.button("Alternatives").click();
  await expect(page.getByRole("dialog").getByRole("listitem")).toHaveText([/Shop The original/]);
  await app.review("alternatives");
  await page.getByRole("link", { name: "Compare with Shop" }).click();
  await expect(page.getByRole("region", { name: "Differences" })).toContainText(
    /Seat Map.*Card Processor.*Price Cache/,
  );
  await expect(page.getByRole("group", { name: "Only in “Shop”" })).toContainText("Price Cache");
  await expect(page.getByRole("row", { name: /^Seat Map/ }).getByRole("cell")).toHaveText(["–", "2,000/s"]);
  await page.reload();
  await expect(page.getByRole("img", { name: /^The design/ })).toHaveCount(2);
  await app.review("compare");
  await page.getByRole("table").scrollIntoViewIfNeeded();
  await app.review("compare-loads");

  await page.getByRole("link", { name: "Adopt this…" }).click();
  const preview = page.getByRole("region", { name: "Adoption preview" });
  await expect(app.ghosts).toHaveCount(1);
  await preview.getByLabel("Why this one?").fill("Browsing no longer reaches the holds.");

  await test.step("the preview follows the original, whose own work wins a conflict", async () => {
    const payments = (await suite.readRoom(id)).nodes.find(({ label }) => label === "Payments");
    await suite.call("POST", `/rooms/${id}/changes`, {
      ops: [{ updateNode: { id: payments?.id, label: "PSP" } }],
    });
    await expect(preview).toContainText(/1 warning.*PSP/);
    await app.review("adoption");
  });

  await app.button("Adopt").click();
  await expect(app.node("Seat Map")).toHaveCount(1);
  await expect(app.node("PSP")).toHaveCount(1);
  await expect(app.node("Price Cache")).toHaveCount(0);
  const decision = app.document.getByRole("article", { name: /^Whether to adopt/ });
  await expect(decision).toContainText(/With a seat map.*no longer reaches the holds.*Shop/);
  await expect(decision).toBeInViewport();
  await app.review("adopted");

  await page.keyboard.press("Control+Z");
  await expect(app.node("Price Cache")).toHaveCount(1);
  await expect(decision).toHaveCount(0);
});

test("a waiting plan is shared as a copy, which is turned down", async ({ app, suite }) => {
  const { page } = app;
  const id = await suite.drawRoom(TICKETS);
  await suite.turn(await suite.createSession(id), { proposal: WITH_READS });
  await app.openRoom(id);
  await app.button("Share the plan as a copy").click();
  await app.review("share-plan");
  await app.button("Make the copy").click();
  await expect(page.getByLabel("Room title")).toHaveValue("Shop (alternative)");
  await expect(app.node("Seat Map")).toHaveCount(1);

  await page.goBack();
  await expect(app.ghosts).toHaveCount(1);
  await app.button("Discard").click();
  await app.button("Alternatives").click();
  await page.getByRole("link", { name: "Compare with Shop (alternative)" }).click();
  await app.button("Keep this…").click();
  await page.getByLabel("What was to decide?").fill("Seat map");
  await page.getByLabel("Why this one?").fill("One cache is enough.");
  await app.review("keep");
  await app.button("Record the decision").click();

  await expect(app.nodes).toHaveCount(8);
  if (!(await app.document.isVisible())) await app.button("Document").click();
  await expect(app.part("Seat map")).toContainText(/Shop.*One cache is enough.*Shop \(alternative\)/);
  await app
    .part("Seat map")
    .getByRole("link", { name: /^Compare/ })
    .click();
  await expect(page.getByRole("region", { name: "Differences" })).toContainText("Seat Map");
});

test("any two rooms are compared, and one that is gone is said to be", async ({
  app,
  suite,
  cleanConsole,
}) => {
  cleanConsole.expect(/status of 404/);
  const { page } = app;
  const [id, otherId] = [await suite.drawRoom(TICKETS), await suite.drawRoom(FLAWED)];
  await suite.call("PATCH", `/rooms/${otherId}`, { title: "An earlier sketch" });
  await app.openRoom(id);
  await app.button("Alternatives").click();
  await page.getByLabel("Find a room to compare with").fill("EARLIER sk");
  await page.getByRole("link", { name: "Compare with An earlier sketch" }).click();
  await expect(page.getByRole("region", { name: "Differences" })).toContainText("has 2 differences");

  await suite.call("DELETE", `/rooms/${otherId}`);
  await page.getByRole("link", { name: "Adopt this…" }).click();
  await expect(page.getByRole("alert")).toContainText("could not be adopted. The room was not found");
  await page.goBack();
  await expect(page.getByRole("heading", { name: "One of these rooms is not here" })).toBeVisible();

  await page.goto(`${suite.url}/room/${id}`);
  await expect(page.getByRole("heading", { name: "There is no such page" })).toBeVisible();
});

test("an adoption's preview, with what was typed and picked, outlasts a reload and an outage", async ({
  suite,
  newProxy,
  newBrowser,
}) => {
  const id = await suite.drawRoom(TICKETS);
  const copy = await suite.call<{ id: string }>("POST", "/rooms", { from: id });
  await suite.draw(copy.id, WITH_READS);
  const proxy = await newProxy(suite);
  const app = await newBrowser(proxy);
  const { page } = app;
  await app.openRoom(id, `?adopt=${copy.id}`);
  await page.getByLabel(/^Record the decision/).uncheck();
  await page.reload();
  await expect(page.getByLabel(/^Record the decision/)).not.toBeChecked();

  proxy.cut(/adopt/);
  await app.button("Adopt").click();
  await expect(page.getByRole("alert")).toContainText("could not be confirmed");
  proxy.restore();
  await app.button("Adopt").click();
  await expect(app.node("Seat Map")).toHaveCount(1);
  await page.reload();
  await app.button("Alternatives").click();
  await page.getByRole("link", { name: /^Compare with/ }).click();
  await app.button("Keep this…").click();
  await expect(page.getByRole("dialog")).toContainText("already adopted work from that one");
});
