import { TICKETS } from "./support/design";
import { expect, test } from "./support/fixtures";
import { DECIDE_TO_PLAN, SHOP, SMALL_ROOM } from "./support/scenes";

test("another client's proposal is previewed and drawn, and so is a change to it", async ({ app, suite }) => {
  const { page } = app;
  const id = await suite.createRoom();
  const session = await suite.createSession(id);
  const card = page.getByRole("article", { name: "Plan", exact: true }).last();
  await app.openRoom(id);

  await test.step("the design", async () => {
    await suite.turn(session, { proposal: TICKETS });
    await expect(app.thread).toContainText("You proposed a plan");
    await expect(card).toContainText("Service · Go ×3");
    await expect(card).toContainText("Region › Private subnet");
    await expect(app.part("Pay")).toContainText("Planned");
    await app.review("proposal");
    await card.locator("summary", { hasText: "Flows" }).click();
    await card.locator("summary", { hasText: "Sections" }).click();
    await card.locator("summary", { hasText: "Capacity" }).click();
    await expect(card.getByText("Stores the order")).toBeVisible();
    await expect(card.getByRole("table")).toBeVisible();
    await app.review("proposal-unfolded");

    await app.button("Draw this plan").click();
    await expect(page.getByRole("article", { name: "Result" })).toContainText(
      "Wrote 2 flows, 1 decision and 4 sections",
    );
    await expect(app.part("Pay")).not.toContainText("Planned");
    await expect(app.node("Booking").locator(".kicker")).toHaveText("GO ×3");
  });

  await test.step("the change", async () => {
    const proposal = {
      summary: "Holds seats in the database's own rows.",
      edits: [
        { action: "technology", target: "Order Events", value: "RabbitMQ" },
        { action: "replicas", target: "Booking", value: "6" },
        { action: "drop", target: "Pay" },
        { action: "remove", target: "Nothing by this name" },
      ],
      decisions: [{ title: "Where seats are held", choice: "Row locks", rationale: "One store fewer." }],
      sections: [{ title: "Risks", text: "Locks queue up in a rush." }],
    };
    await suite.turn(session, { proposal });
    await expect(card.getByText(/Nothing by this name/)).toBeVisible();
    await expect(card).toContainText("Supersedes Where seats are held: Redis keys that expire");
    await expect(app.node("Order Events")).toContainText("Was SQS");
    await expect(app.part("Pay")).toContainText("Will be removed");
    await expect(app.part("Risks")).toContainText("Will change");
    await expect(app.part("Where seats are held")).toContainText(["Will be superseded", "Planned"]);
    await app.part("Pay").scrollIntoViewIfNeeded();
    await app.review("proposal-change");
    await app.button("Draw this plan").click();
    await expect(app.part("Pay")).toBeHidden();
    await expect(app.part("Where seats are held")).toContainText(["Row locks"]);
  });
});

test("a new plan's changes are brought into view, and its warnings are said once", async ({ app, suite }) => {
  const id = await suite.drawRoom(TICKETS);
  const session = await suite.createSession(id);
  await app.openRoom(id);
  await app.button("Where seats are held").click();
  await app.button("Share").hover();
  await expect(app.part("Overview")).not.toBeInViewport();

  const edits = [{ action: "remove", target: "Payments" }];
  await suite.turn(session, { proposal: { edits, sections: [{ title: "Overview", text: "Free seats." }] } });
  await expect(app.part("Overview")).toContainText("Will change");
  await expect(app.part("Overview")).toBeInViewport();
  await expect(app.page.locator(".lit")).toHaveCount(0);

  await app.button("Draw this plan").click();
  const mended = app.page.getByRole("article", { name: "Result" }).getByText(/Removed step 1/);
  await expect(mended).toHaveRole("listitem");
});

test("a plan is discarded, here or by another client", async ({ app, suite }) => {
  const id = await suite.createRoom(SMALL_ROOM);
  const session = await suite.createSession(id);
  const proposal = { sections: [{ title: "Risks", text: "One region." }] };
  const cards = app.page.getByRole("article", { name: "Plan", exact: true });
  await app.openRoom(id);

  await suite.turn(session, { proposal });
  await expect(app.button("Update the document")).toBeEnabled();
  await expect(app.part("Risks")).toBeVisible();
  await app.review("document-plan");
  await app.button("Discard").click();
  await expect(cards).toContainText(["Discarded"]);
  await expect(app.part("Risks")).toBeHidden();

  await suite.turn(session, { proposal });
  await expect(app.part("Risks")).toBeVisible();
  await suite.turn(session, { discard: {} });
  await expect(cards).toContainText(["Discarded", "Discarded"]);
  await expect(app.thread.getByText("You discarded the plan")).toHaveCount(2);
  await expect(app.part("Risks")).toBeHidden();
  await app.review("discarded");
});

test("a plan is not drawn on a room that changed after its preview", async ({ app, suite, cleanConsole }) => {
  cleanConsole.expect(/status of 409.*\/turns/);
  const id = await suite.createRoom();
  await suite.turn(await suite.createSession(id), { proposal: TICKETS });
  await app.openRoom(id);
  // The change lands while the approval is on its way.
  await app.page.route(
    "**/turns",
    async (route) => {
      await suite.call("POST", `/rooms/${id}/changes`, { ops: [{ addNode: { label: "Meanwhile" } }] });
      await route.continue();
    },
    { times: 1 },
  );
  await app.button("Draw this plan").click();
  await expect(app.page.getByRole("region", { name: "Notices" })).toContainText("Nothing was drawn");
  expect((await suite.readRoom(id)).nodes).toHaveLength(1);

  await app.button("Dismiss").click();
  await app.button("Draw this plan").click();
  await expect(app.nodes).toHaveCount(9);
});

test("a room that began as a prompt takes its first plan's title", async ({ app, provider }) => {
  provider.reply("analyze", DECIDE_TO_PLAN);
  provider.reply("plan", { ...SHOP, title: "Corner Shop" });
  await app.openHome();
  await app.page.getByLabel("Describe your system").fill("Something to sell things with");
  await app.page.keyboard.press("Enter");
  await expect(app.page.getByLabel("Room title")).toHaveValue("Something to sell things with");
  await app.button("Draw this plan").click();
  await expect(app.page.getByLabel("Room title")).toHaveValue("Corner Shop");
});
