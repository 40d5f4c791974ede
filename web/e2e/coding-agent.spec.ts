import { expect, test } from "./support/fixtures";
import type { Suite } from "./support/suite";

const PROPOSAL = {
  summary: "Orders go through one service.",
  components: [
    { name: "Storefront", kind: "client" },
    { name: "Orders", kind: "service" },
  ],
  connections: [{ from: "Storefront", to: "Orders" }],
};

/** Calls a tool at `/mcp`, and resolves to the text of its result. */
async function callTool(suite: Suite, name: string, input: object): Promise<string> {
  const response = await fetch(`${suite.url}/mcp`, {
    method: "POST",
    headers: { "content-type": "application/json", accept: "application/json, text/event-stream" },
    body: JSON.stringify({ jsonrpc: "2.0", id: 1, method: "tools/call", params: { name, arguments: input } }),
  });
  const data = /^data: (\{.*)$/m.exec(await response.text())?.[1] ?? "";
  const { result } = JSON.parse(data) as { result: { isError: boolean; content: [{ text: string }] } };
  expect(result.isError, result.content[0].text).toBe(false);
  return result.content[0].text;
}

async function propose(suite: Suite, room: string): Promise<string | undefined> {
  const text = await callTool(suite, "propose_change", { room, proposal: PROPOSAL });
  return /^plan: (.+)$/m.exec(text)?.[1];
}

test("a proposal appears in a tab with no conversation, and is approved there", async ({ app, suite }) => {
  const room = await suite.createRoom();
  await app.openRoom(room);

  const plan = await propose(suite, room);
  await expect(app.ghosts).toHaveCount(2);
  await expect(app.thread).toContainText("Awaiting approval");
  await app.button("Draw this plan").click();
  await expect(app.nodes).toHaveCount(2);
  expect(await callTool(suite, "apply_plan", { room, plan })).toContain("already drawn");
});

test("a proposal takes the place of another conversation, whose plan is kept", async ({ app, suite }) => {
  const room = await suite.createRoom();
  const own = { summary: "My own idea.", components: [{ name: "Monolith" }] };
  await suite.turn(await suite.createSession(room), { proposal: own });
  await app.openRoom(room);
  await expect(app.ghosts).toHaveCount(1);

  const plan = await propose(suite, room);
  await expect(app.ghosts).toHaveCount(2);
  await expect(app.page.getByText("Yours is under Earlier conversations")).toBeVisible();
  await app.review("coding-agent");
  await callTool(suite, "apply_plan", { room, plan });
  await expect(app.nodes).toHaveCount(2);
  await expect(app.ghosts).toHaveCount(0);

  await app.button("Earlier conversations").click();
  await app.button(/a plan is waiting/).click();
  await expect(app.ghosts).toHaveText([/Monolith/]);
});

test("a proposal waits while the user is answering questions", async ({ newSuite, newBrowser }) => {
  const suite = await newSuite();
  const app = await newBrowser(suite);
  const room = await suite.createRoom();
  await suite.turn(await suite.createSession(room), { message: { text: "a chat app" } });
  await app.openRoom(room);

  await propose(suite, room);
  await expect(app.page.getByText("Your coding agent has a plan for you.")).toBeVisible();
  await expect(app.thread).toContainText("a chat app");
  await app.review("coding-agent-waiting");
  await app.button("Show it").click();
  await expect(app.ghosts).toHaveCount(2);
  await expect(app.button("Show it")).toBeHidden();
});
