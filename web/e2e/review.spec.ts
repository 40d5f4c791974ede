import { randomBytes } from "node:crypto";
import { FLAWED, TICKETS } from "./support/design";
import { centreOf } from "./support/app";
import { expect, test } from "./support/fixtures";
import { DECIDE_TO_PLAN, plan, SMALL_ROOM } from "./support/scenes";

const EXPOSED = "Client reaches a store";
const EXPOSE = { addEdge: { id: "direct", source: "web", target: "db" } };

test("findings and loads are listed, marked on the canvas and kept live", async ({ app, suite }) => {
  const { page } = app;
  const id = await suite.drawRoom(FLAWED);
  await app.openRoom(id);
  await app.button(/^Review 1 error/).click();
  await expect(app.finding(EXPOSED)).toContainText(/Web App.*Orders.*Fix:/);
  await expect(app.node("Orders")).toHaveAccessibleName(/^Orders \(1 error.*; 300\/s\)$/);
  await expect(app.node("Seat Holds").locator(".load")).toHaveText("10,000/s");
  await app.review("review");

  await app.finding(EXPOSED).getByRole("button", { name: EXPOSED }).click();
  const lit = page.locator(".react-flow__node.lit .label");
  await expect(lit).toHaveText(["Web App", "Orders"]);
  await app.review("review-finding");
  await page.keyboard.press("Escape");
  await expect(lit).toHaveCount(0);

  await app.button("Load").click();
  await expect(app.reviewPane.getByRole("row", { name: "Orders 300/s +38.9 GB +14.2 TB" })).toBeVisible();
  await expect(app.reviewPane).toContainText("Hold a seat 5,000/s × 2");
  await app.review("review-load");

  await app.node("Orders").click();
  await app.details.getByText(EXPOSED).first().click();
  await expect(app.details.getByRole("button", { name: "Fix this" })).toBeVisible();
  await expect(app.details.getByRole("group", { name: "Load" })).toContainText("300/s");
  await app.review("review-details");
  await app.button("Close details").click();

  const asked: string[] = [];
  page.on("request", (request) => {
    if (request.url().includes("/review")) asked.push(request.url());
  });
  const { x, y } = await centreOf(app.node("Payments"));
  await Promise.all([page.waitForResponse(/\/changes/), app.drag(app.node("Payments"), { x: x + 12, y })]);
  const { nodes } = await suite.readRoom(id);
  const client = nodes.find(({ label }) => label === "Web App");
  await suite.call("POST", `/rooms/${id}/changes`, { ops: [{ removeNode: { id: client?.id } }] });
  await expect(app.finding(EXPOSED)).toHaveCount(0);
  expect(asked).toHaveLength(1);
});

test("what if this fails greys out what stops, for a component or a group", async ({ app, suite }) => {
  const { page } = app;
  const card = page.getByRole("region", { name: "What if" });
  const failed = page.locator(".react-flow__node-shape.failed .label");
  const id = await suite.drawRoom(TICKETS);
  await app.openRoom(id);
  await app.node("Seat Holds").click();
  await app.button("What if this fails?").click();
  await expect(card.getByRole("definition")).toHaveText(["Hold a seat (5,000/s)", "None", "3 components"]);
  await expect(failed).toHaveText(["Seat Holds"]);
  await expect(page.locator(".react-flow__node.stopped .label")).toHaveText(["Web App", "Gateway"]);
  await app.review("what-if");
  await page.keyboard.press("Escape");
  await expect(failed).toHaveCount(0);

  await app.button(/^Review/).click();
  await app.button(/^Ticket Sender Delays 1 flow/).click();
  await expect(card.getByRole("definition")).toHaveText(["None", "Pay (300/s)", "None"]);
  const { flows } = await suite.call<{ flows: { title: string }[] }>("GET", `/rooms/${id}`);
  const faster = { ...flows.find(({ title }) => title === "Pay"), perSecond: 900 };
  await suite.call("POST", `/rooms/${id}/changes`, { ops: [{ setFlow: faster }] });
  await expect(card).toContainText("Pay (900/s)");
  await app.button("Leave the what-if").click();

  await page.locator(".frame-title", { hasText: "Private subnet" }).click();
  await app.button("What if this fails?").click();
  await expect(failed).toHaveText(["Seat Holds", "Orders"]);
  await expect(card).toContainText("Hold a seat (5,000/s), Pay (900/s)");
  await app.review("what-if-group");
});

test("a finding is accepted with a reason, and reopened", async ({ app, suite }) => {
  await app.openRoom(await suite.createRoom([...SMALL_ROOM, EXPOSE]));
  await app.button(/^Review/).click();
  await expect(app.reviewPane).toContainText("give a flow its rate");
  await app.finding(EXPOSED).getByRole("button", { name: "Accept" }).click();
  await expect(app.button("Record the decision")).toBeDisabled();
  await app.page.keyboard.type("Row-level security guards it.");
  await app.review("review-accept");
  await app.page.keyboard.press("Control+Enter");
  await expect(app.reviewPane).toContainText("No open findings");
  await expect(app.reviewPane.locator(":focus")).toHaveCount(1);
  await expect(app.node("Store")).toHaveAccessibleName("Store");

  await app.button("Document").click();
  await expect(app.document).toContainText("Row-level security guards it.");
  await app.button("Review").click();
  await app.reviewPane.getByText("Accepted").click();
  await expect(app.reviewPane).toContainText("Reason: Row-level security guards it.");
  await app.review("review-accepted");
  await app.button("Reopen").click();
  await expect(app.button("Review 1 error")).toBeVisible();
});

test("Fix this asks before it allows edits, and the plan says what it clears", async ({
  app,
  suite,
  provider,
}) => {
  provider.reply("analyze", DECIDE_TO_PLAN);
  provider.reply(
    "plan",
    plan("Reads go through the API.", {
      connections: [{ from: "API", to: "Store", label: "reads" }],
      edits: [{ action: "disconnect", target: "Web", value: "Store" }],
    }),
  );
  await app.openRoom(await suite.createRoom([...SMALL_ROOM, EXPOSE]));
  const allowEdits = app.page.getByRole("switch", { name: "Allow edits" });
  await allowEdits.uncheck();
  await app.button(/^Review/).click();
  await app.button("Fix this").click();
  await app.review("review-fix-needs-edits");
  await app.button("Allow edits and ask").click();
  await expect(app.thread).toContainText(/Fix this finding: .*Web.*Store/);
  await expect(allowEdits).toBeChecked();
  await expect(app.thread.getByRole("group", { name: "Findings that it clears" })).toContainText(EXPOSED);
  await app.review("review-plan-clears");
  await app.button("Draw this plan").click();
  await expect(app.reviewPane).toContainText("No open findings");
});

test("a plan's card shows the findings that it would add", async ({ app, suite }) => {
  const id = await suite.createRoom();
  await suite.turn(await suite.createSession(id), { proposal: FLAWED });
  await app.openRoom(id);
  await expect(app.thread.getByRole("group", { name: "Findings that it adds" })).toContainText(
    /Web App.*Orders/,
  );
  await app.review("review-plan-adds");
});

test("a review that cannot be fetched says so", async ({ app, suite, cleanConsole }) => {
  cleanConsole.expect(/status of 500.*\/review/);
  await app.page.route(/\/review\?/, (route) => route.fulfill({ status: 500 }));
  await app.openRoom(await suite.createRoom([...SMALL_ROOM, EXPOSE]));
  await app.button("Review unavailable").click();
  await expect(app.reviewPane).toContainText("could not be loaded");
  await app.page.unrouteAll();
  await app.button("Try again").click();
  await expect(app.finding(EXPOSED)).toBeVisible();
});

test("a viewer reads the review and asks what if, but cannot accept or fix", async ({
  newSuite,
  newBrowser,
}) => {
  const suite = await newSuite({ CHARRETTE_JWT_SECRET: randomBytes(32).toString("hex") });
  const owner = suite.token("owner");
  const id = await suite.createRoom([...SMALL_ROOM, EXPOSE], owner);
  await suite.call("PUT", `/rooms/${id}/members/guest`, { role: "MEMBER_ROLE_VIEWER" }, owner);
  const viewer = await newBrowser(suite);
  await viewer.page.setExtraHTTPHeaders({ authorization: `Bearer ${suite.token("guest")}` });
  await viewer.openRoom(id);
  await viewer.button(/^Review/).click();
  await expect(viewer.finding(EXPOSED)).toBeVisible();
  await viewer.node("Store").click();
  await expect(viewer.page.getByText(/^\s*(Fix this|Accept)$/)).toHaveCount(0);
  await viewer.button("What if this fails?").click();
  await expect(viewer.node("Web")).toHaveAccessibleName("Web (Depends on it)");
});
