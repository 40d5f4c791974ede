// What the stand-in model says, and rooms to start from.

import type { App } from "./app";
import type { Provider } from "./provider";

const brief = {
  goal: "An online shop with card payments and order emails",
  scale: "50,000 orders a day",
  core_features: ["Browse products", "Pay by card", "Order emails"],
  non_functional: ["An order is never lost"],
  constraints: [],
  assumptions: [],
  open_questions: [],
};

export const DECIDE_TO_PLAN = { brief, decision: "plan", reply: "", questions: [] };

export const ASK = {
  brief,
  decision: "ask",
  reply: "Two things would change the design.",
  questions: [
    {
      id: "scale",
      question: "How many orders a day?",
      why: "It decides whether one database is enough.",
      options: ["Under 1,000", "About 50,000", "Millions"],
    },
    {
      id: "pay",
      question: "Who handles payments?",
      why: "Storing cards yourself needs an isolated network.",
      options: ["A payment provider", "We do"],
    },
  ],
};

export function component(name: string, role: string, kicker: string, responsibility = "", group = "") {
  return { id: name.toLowerCase().replace(/\W+/g, "-"), name, role, kicker, responsibility, group };
}

export function link(from: string, to: string, label: string, delivery = "sync") {
  return { from, to, label, delivery };
}

export function plan(summary: string, parts: object) {
  return {
    summary,
    components: [],
    connections: [],
    edits: [],
    flows: [],
    decisions: [],
    assumptions: [],
    ...parts,
  };
}

export const SHOP = plan("A checkout path that stays short, with everything slow behind a queue.", {
  components: [
    component("Storefront", "entry", "Client", "The shop in the browser"),
    component("Shop API", "compute", "Service", "Takes orders and charges cards"),
    component("Orders DB", "data", "Database", "Holds orders and stock"),
    component("Order Events", "messaging", "Queue", "Buffers work that can wait"),
    component("Mailer", "compute", "Worker", "Sends receipts"),
    component("Payments", "output", "Provider", "Keeps card data out of the shop"),
  ],
  connections: [
    link("Storefront", "Shop API", "HTTPS"),
    link("Shop API", "Orders DB", "writes"),
    link("Shop API", "Payments", "charges"),
    link("Shop API", "Order Events", "publishes", "async"),
    link("Order Events", "Mailer", "delivers", "async"),
  ],
  flows: ["Checkout: Storefront → Shop API → Payments → Orders DB"],
  decisions: [
    {
      title: "Order store",
      choice: "PostgreSQL",
      rationale: "Orders and stock change in one transaction.",
      alternatives: ["DynamoDB"],
    },
  ],
  assumptions: ["One region is enough"],
});

export const SMALL_ROOM = [
  { addNode: { id: "web", label: "Web", kicker: "Client", role: "ROLE_ENTRY", x: 0, y: 0 } },
  { addNode: { id: "api", label: "API", kicker: "Service", x: 280, y: 0 } },
  { addNode: { id: "db", label: "Store", kicker: "Database", role: "ROLE_DATA", x: 280, y: 200 } },
  { addEdge: { source: "web", target: "api", label: "calls" } },
];

const GRID = Array.from({ length: 500 }, (_, n) => ({ n, column: n % 20, row: Math.floor(n / 20) }));

/** 500 nodes in rows of 20, each linked to the one before it. */
export const LARGE_ROOM = [
  ...GRID.map(({ n, column, row }) => ({
    addNode: { id: `n${n}`, label: `Service ${n}`, kicker: "Service", x: column * 240, y: row * 130 },
  })),
  ...GRID.filter(({ column }) => column > 0).map(({ n }) => ({
    addEdge: { source: `n${n - 1}`, target: `n${n}`, label: "calls" },
  })),
];

/** Opens a conversation whose turn stalls halfway through the plan, until the returned function is called. */
export async function stallInMidPlan(app: App, provider: Provider): Promise<() => void> {
  const finishAnalysis = provider.replyInPart("analyze", DECIDE_TO_PLAN, "decision");
  const finishPlan = provider.replyInPart("plan", SHOP, "Order Events");
  // A partial plan is never sent twice, so the tab must be listening first.
  await Promise.all([app.page.waitForResponse(/\/events\?session=/), app.say("A shop")]);
  finishAnalysis();
  await app.page.getByLabel("Plan in progress").waitFor();
  return finishPlan;
}
