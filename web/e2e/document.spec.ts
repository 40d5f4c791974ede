import { readFile } from "node:fs/promises";
import { HOSTILE, TICKETS } from "./support/design";
import { expect, test } from "./support/fixtures";
import { DECIDE_TO_PLAN, SMALL_ROOM } from "./support/scenes";

test("a flow or a decision highlights its parts, by mouse and by keyboard", async ({ app, suite }) => {
  const { page } = app;
  await app.openRoom(await suite.drawRoom(TICKETS));
  await expect(app.document.getByRole("article").first()).toHaveAccessibleName("Overview");
  await expect(app.part("Capacity").getByRole("row", { name: "Orders 300/s 4,000/s" })).toBeVisible();
  await expect(app.part("Hold a seat")).toContainText("5,000/s");
  await expect(app.part("Hold a seat").getByRole("listitem").nth(2)).toContainText("×2 · stores 120 B");
  await expect(app.part("Hold a seat").getByRole("listitem").nth(3)).toContainText(
    /Booking\s+Gateway · reply/,
  );
  await app.review("document");

  const lit = page.locator(".react-flow__node.lit .label");
  await app.part("Where seats are held").hover();
  await expect(lit).toHaveText(["Booking", "Seat Holds"]);
  await expect(app.node("Orders").locator(".silhouette")).toHaveCSS("opacity", "0.22");
  await app.button("Share").hover();
  await expect(app.node("Orders").locator(".silhouette")).toHaveCSS("opacity", "1");

  await app.button("Hold a seat").press("Enter");
  await app.button("Share").focus();
  await expect(lit).toHaveText(["Web App", "Gateway", "Booking", "Seat Holds"]);
  await expect(page.locator(".edge-steps")).toHaveText(["1", "24", "3"]);
  await app.review("flow-highlight");
  await app.button("Hold a seat").press("Escape");
  await expect(lit).toHaveCount(0);
});

test("the conversation makes way for the canvas, or for a document wide enough for its tables", async ({
  app,
  suite,
}) => {
  const { page } = app;
  const text =
    "| Failure | Effect | Recovery |\n|---|---|---|\n| The provider times out | The order waits for it | Tried again with the same key |";
  const message = page.getByRole("textbox", { name: "Message" });
  const top = async (name: string) => (await app.document.getByRole("cell", { name }).boundingBox())?.y;
  const sideBySide = async () => (await top("The order waits")) === (await top("Tried again"));
  await app.openRoom(await suite.createRoom([...SMALL_ROOM, { setSection: { title: "Failures", text } }]));
  await message.fill("Half typed");
  expect(await sideBySide()).toBe(false);
  await app.review("table-as-lists");

  await app.button("Widen the document").click();
  await expect(message).toBeHidden();
  expect(await sideBySide()).toBe(true);
  await app.review("document-wide");

  await app.button("Conversation").click();
  await expect(message).toHaveValue("Half typed");
  await app.button("Conversation").click();
  await expect.poll(async () => (await app.canvas.boundingBox())?.x).toBe(0);

  await page.setViewportSize({ width: 1000, height: 800 });
  await app.button("Document").click();
  await app.button("Conversation").click();
  await expect(message).toBeVisible();
  await expect(app.document).toBeHidden();
});

test("a document is written by hand, undone, and read as it was", async ({ app, suite }) => {
  const { page } = app;
  const id = await suite.createRoom([...SMALL_ROOM, { addEdge: { source: "api", target: "db" } }]);
  await app.openRoom(id);
  await app.button("Document").click();
  await expect(app.document).toContainText("Nothing is written yet");
  await app.review("document-empty");

  await test.step("a section", async () => {
    await app.addPart("Section", "Risks");
    await app.document.getByLabel("Text").fill("One **region** only");
    await app.review("section-form");
    await page.keyboard.press("Control+Enter");
    await expect(app.part("Risks").locator("strong")).toHaveText("region");
    await expect(app.part("Risks")).toBeFocused();
  });

  await test.step("a flow, whose steps are reordered", async () => {
    const step = (number: number) => page.getByRole("group", { name: `Step ${number}` });
    await app.addPart("Flow", "Read");
    await page.getByLabel("Runs per second").fill("0.5");
    for (const [index, text] of ["Asks", "Looks up", "Rows"].entries()) {
      await app.button("Add a step").click();
      await step(index + 1)
        .getByLabel("What happens")
        .fill(text);
    }
    await step(2).getByLabel("Times per run").fill("3");
    await app.choose(step(3).getByLabel("Connection"), "API → Web (calls)");
    await step(3).getByRole("button", { name: "Move up" }).click();
    await expect(step(2).getByRole("button", { name: "Move up" })).toBeFocused();
    await app.review("flow-form");
    await app.button("Save").click();
    await expect(app.part("Read").getByRole("listitem")).toHaveText([
      /Web\s+APIAsks/,
      /API\s+Web · replyRows/,
      /API\s+Store · ×3Looks up/,
    ]);
    await expect(app.part("Read")).toContainText("0.5/s");
  });

  await test.step("two decisions, of which one replaces the other", async () => {
    for (const [title, choice] of [
      ["Engine", "MySQL"],
      ["New engine", "PostgreSQL"],
    ] as const) {
      await app.addPart("Decision", title);
      await app.document.getByLabel("Choice").fill(choice);
      await app.choose(app.document.getByLabel("About"), "Store");
      await app.button("Save").click();
      await expect(app.part(title)).toContainText("About: Store");
    }
    await app.button("Edit decision Engine").click();
    await app.document.getByLabel("Status").selectOption("Superseded");
    await app.document.getByLabel("Replaced by").selectOption("New engine: PostgreSQL");
    await app.review("decision-form");
    await app.button("Save").click();
    await app.document.locator("summary", { hasText: "Superseded" }).click();
    await expect(app.part("Engine")).toContainText("Replaced by New engine: PostgreSQL");
  });

  await test.step("a deletion is undone", async () => {
    await app.button("Edit section Risks").click();
    await app.button("Delete this section").click();
    await expect(app.document.getByRole("form")).toBeHidden();
    await expect(app.part("Risks")).toBeHidden();
    await page.keyboard.press("Control+z");
    await expect(app.part("Risks")).toBeVisible();
  });

  await test.step("removing a component mends the flow, and says so", async () => {
    await app.node("Store").click();
    await page.keyboard.press("Delete");
    await expect(page.getByRole("region", { name: "Notices" })).toContainText("Read");
    await expect(app.part("Read").getByRole("listitem")).toHaveCount(2);
    await app.button("Dismiss").click();
  });

  await test.step("an earlier version has its own document", async () => {
    await app.button("History").click();
    const changes = page.getByRole("region", { name: "History" }).getByRole("listitem");
    await changes.nth(1).getByRole("button").first().click();
    await expect(app.part("Read").getByRole("listitem")).toHaveCount(3);
    await expect(app.document.getByRole("button", { name: /^(Edit|Add)/ })).toHaveCount(0);
    await app.review("document-history");
  });
});

test("what is being typed survives a teammate's change, and their deletion", async ({ app, suite }) => {
  const risks = { id: "risks", title: "Risks", text: "None" };
  const id = await suite.createRoom([...SMALL_ROOM, { setSection: risks }]);
  const teammate = (op: object) => suite.call("POST", `/rooms/${id}/changes`, { ops: [op] });
  await app.openRoom(id);
  await app.button("Edit section Risks").click();
  await app.document.getByLabel("Text").fill("Half a");

  await teammate({ setSection: { ...risks, title: "Dangers", text: "Theirs" } });
  await expect(app.document.getByLabel("Title")).toHaveValue("Dangers");
  await expect(app.document).toContainText("changed while you were editing");
  await app.review("document-clash");
  await teammate({ removeSection: { id: "risks" } });
  await expect(app.document).toContainText("deleted while you were editing");
  await app.page.keyboard.type(" thought");

  await app.button("Close the document").click();
  await app.button("Document").click();
  await app.button("Save").click();
  await expect(app.part("Risks")).toContainText("Half a thought");
});

test("hostile Markdown in a section or a reply does nothing", async ({ app, suite, provider }) => {
  const { page } = app;
  const requested: string[] = [];
  page.on("request", (request) => requested.push(request.url()));
  provider.reply("analyze", { ...DECIDE_TO_PLAN, decision: "reply", reply: HOSTILE });
  await app.openRoom(
    await suite.createRoom([...SMALL_ROOM, { setSection: { title: "Notes", text: HOSTILE } }]),
  );
  await app.say("Explain this design");

  for (const place of [app.part("Notes"), app.thread]) {
    await expect(place.getByRole("cell", { name: "<iframe src=about:blank></iframe>" })).toBeVisible();
    await expect(place).toContainText("<script>document.title='run'</script>");
    await expect(place.getByRole("link")).toHaveText(["chart", "manual"]);
    await expect(place.locator("script, img, iframe")).toHaveCount(0);
  }
  await expect(page).toHaveTitle("Shop · Charrette");
  expect(requested.filter((url) => !url.startsWith(suite.url))).toEqual([]);
  await app.review("hostile-markdown");
});

test("a chosen flow and the decisions are exported", async ({ app, suite }) => {
  const { page } = app;
  const saved = async (click: () => Promise<void>) => {
    const [download] = await Promise.all([page.waitForEvent("download"), click()]);
    return { name: download.suggestedFilename(), text: await readFile(await download.path(), "utf8") };
  };
  await app.openRoom(await suite.drawRoom(TICKETS));
  await app.button("Export").click();
  await page.getByRole("menuitem", { name: "Sequence diagram" }).click();
  await app.review("export-flow");
  const sequence = await saved(() => app.button("Pay 4 steps").click());
  expect(sequence.name).toBe("shop-pay.mmd");
  expect(sequence.text).toMatch(/sequenceDiagram[^]*Stores the order/);

  await app.button("Export").click();
  const records = await saved(() => page.getByRole("menuitem", { name: "Decision records" }).click());
  expect(records.text).toContain("Redis keys that expire");
});
