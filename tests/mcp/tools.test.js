// Every tool, through the official client, on each transport and in each revision.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { connect, REVISIONS } from "./charrette.js";

const COMPOSE = `
services:
  api: {image: shop/api, environment: {DATABASE_URL: "postgres://db/shop"}}
  db: {image: postgres}
`;
const withWebTo = (...targets) => ({
  components: [{ name: "Web", kind: "client" }],
  connections: targets.map((to) => ({ from: "Web", to })),
  flows: [{ title: "Browse", perSecond: 40, steps: [{ from: "Web", to: "api" }] }],
});

async function documentAndChange({ call, folder }, transport) {
  writeFileSync(join(folder, "compose.yaml"), COMPOSE);
  const source = transport === "stdio" ? { path: "." } : { text: COMPOSE };
  const { room, link } = await call("import_design", { title: "Shop", ...source });
  assert.equal((await fetch(link)).status, 200);
  assert.match((await call("list_rooms", { query: "sho" })).text, new RegExp(`${room}: Shop`));

  const flawed = await call("propose_change", { room, proposal: withWebTo("api", "db") });
  assert.match(flawed.text, /exposed-store \(error\)/);
  const mended = await call("propose_change", { room, proposal: withWebTo("api") });
  assert.doesNotMatch(mended.text, /exposed-store/);
  assert.match((await call("apply_plan", { room, plan: mended.plan })).text, /drawn, with 1 component/);
  assert.match((await call("apply_plan", { room, plan: mended.plan })).text, /already drawn/);
  assert.match((await call("read_design", { room: link })).text, /- Web \(client\)\n {2}-> api/);

  const { plan } = await call("propose_change", {
    room,
    proposal: { connections: [{ from: "Web", to: "db" }] },
  });
  await call("apply_plan", { room, plan });
  assert.match(
    (await call("review_design", { room, without: "api" })).text,
    /Flows that stop.*:\n- Browse[^]*exposed-store/,
  );
  await call("accept_finding", { room, rule: "exposed-store", reason: "Rows are secured by policy." });

  const spec = await call("export_design", { room: "Shop", format: "markdown" });
  assert.match(spec.file.text, /^# Shop[^]*Rows are secured by policy/);
  const flow = await call("export_design", { room, format: "sequence", view: "flow:Browse" });
  assert.match(flow.file.text, /sequenceDiagram/);
  const { file } = await call("export_design", { room, format: "png" });
  assert.equal(file.mimeType, "image/png");
  assert.equal(Buffer.from(file.data, "base64").toString("latin1", 1, 4), "PNG");
}

async function askTheDesigner({ call, reports }) {
  const { room, text } = await call("ask_designer", { message: "a chat app" });
  const [, questionId] = /questionId (\S+):/.exec(text);
  let reply = await call("ask_designer", { room, answers: [{ questionId, answer: "You decide" }] });
  if (!reply.plan) reply = await call("ask_designer", { room, skip: true });
  assert.match(reply.text, /Components:\n- /);

  await call("apply_plan", { room, plan: reply.plan }, { onprogress() {} });
  assert.equal(reports[0], "Working");
}

for (const transport of ["stdio", "http"]) {
  for (const revision of REVISIONS) {
    test(`${transport}, ${revision}`, async (t) => {
      const connection = await connect(t, transport, revision);
      const { client, called } = connection;
      await documentAndChange(connection, transport);
      await askTheDesigner(connection);

      const wrong = await client.callTool({ name: "read_design", arguments: { room: ["Shop"] } });
      assert.ok(wrong.isError);
      const { messages } = await client.getPrompt({ name: "design", arguments: { request: "a ledger" } });
      assert.match(messages[0].content.text, /A decision is a close call[^]*a ledger$/);

      const { tools } = await client.listTools();
      assert.deepEqual(new Set(tools.map(({ name }) => name)), called);
      t.diagnostic(`tools/list has ${JSON.stringify({ tools }).length} characters`);
    });
  }
}
