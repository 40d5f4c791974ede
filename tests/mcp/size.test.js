// What `read_design` costs, by the o200k_base tokenizer.

import assert from "node:assert/strict";
import { test } from "node:test";
import { countTokens } from "gpt-tokenizer/encoding/o200k_base";
import { connect, REVISIONS } from "./charrette.js";

const DOMAINS = ["Catalog", "Cart", "Checkout", "Payment", "Shipping", "Inventory", "Review"];
const REASON = "Orders and stock change together, and the team already runs it in two regions. ";

/** 24 typed components in 8 groups, with 30 links. */
function diagram() {
  const part = (name, kind, technology, responsibility, group) =>
    ({ name, kind, technology, responsibility, group }); // prettier-ignore
  const link = (from, to, label, delivery) => ({ from, to, label, delivery });
  const components = [
    part("Storefront", "client", "React", "Lets shoppers browse and buy", ""),
    part("API Gateway", "gateway", "Envoy", "Routes and throttles requests", "Edge"),
    part("Event Bus", "stream", "Kafka", "Carries events between domains", "Edge"),
  ];
  const connections = [
    link("Storefront", "API Gateway", "HTTPS"),
    link("API Gateway", "Event Bus", "audit log", "async"),
  ];
  for (const domain of DOMAINS) {
    const [service, store, worker] = ["Service", "DB", "Worker"].map((noun) => `${domain} ${noun}`);
    const noun = domain.toLowerCase();
    components.push(
      { ...part(service, "service", "Go", `Owns ${noun} rules and serves their API`, domain), replicas: 3 },
      part(store, "database", "PostgreSQL", `Keeps ${noun} records and their history`, domain),
      part(worker, "worker", "Python", `Applies other domains' events to ${noun} data`, domain),
    );
    connections.push(
      link("API Gateway", service, `${noun} requests`),
      link(service, store, "reads, writes"),
      link("Event Bus", worker, "domain events", "async"),
      link(worker, store, "updates"),
    );
  }
  return { components, connections };
}

/** Three flows, four decisions and five sections of 200 words. */
function document() {
  const flow = (domain) => {
    const stops = ["Storefront", "API Gateway", `${domain} Service`, `${domain} DB`];
    const steps = stops.slice(1).map((to, at) => ({ from: stops[at], to, text: "Passes the request on" }));
    return { title: `Use ${domain}`, perSecond: 200, steps };
  };
  const decision = (domain) => ({
    title: `${domain} store`,
    choice: "PostgreSQL",
    rationale: REASON.repeat(2),
  });
  const section = (title) => ({ title, text: REASON.repeat(14) });
  return {
    flows: DOMAINS.slice(0, 3).map(flow),
    decisions: DOMAINS.slice(0, 4).map(decision),
    sections: ["Consistency", "Capacity", "Failures", "Security", "Rollout"].map(section),
  };
}

test("24 components cost under 1,500 tokens, with or without a long document", async (t) => {
  const { call } = await connect(t, "stdio", REVISIONS[0]);
  let room;
  for (const [name, proposal] of Object.entries({ diagram: diagram(), document: document() })) {
    const proposed = await call("propose_change", { room, title: "Shop", proposal });
    room = proposed.room;
    await call("apply_plan", { room, plan: proposed.plan });

    const { text } = await call("read_design", { room });
    t.diagnostic(`with the ${name}: ${countTokens(text)} tokens in ${text.length} characters`);
    assert.match(text, /24 components, 30 links[^]*Keeps review records/);
    assert.ok(countTokens(text) < 1500, text);
  }
  const { text } = await call("read_design", { room, view: "full" });
  t.diagnostic(`the full view: ${countTokens(text)} tokens`);
  assert.ok(text.includes(REASON.repeat(13)));
});
