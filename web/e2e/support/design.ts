// A design with typed parts and a document, as a caller would propose it.

const part = (name: string, kind: string, technology: string, responsibility: string, more = {}) => ({
  id: name.toLowerCase().replace(/\W+/g, "-"),
  name,
  kind,
  technology,
  responsibility,
  ...more,
});

export const TICKETS = {
  title: "Ticket Sales",
  summary:
    "Seats are held in Redis for ten minutes while the buyer pays, so a rush never reaches the database. Tickets are sent from a queue.",
  components: [
    part("Web App", "client", "React", "Shows seats and takes the order"),
    part("Gateway", "gateway", "Envoy", "Signs buyers in and limits their rate", { group: "Region" }),
    part("Booking", "service", "Go", "Holds seats and confirms orders", { group: "Region", replicas: 3 }),
    part("Seat Holds", "cache", "Redis", "One key a seat, with an expiry", { group: "Private subnet" }),
    part("Orders", "database", "PostgreSQL", "The record of what was sold", {
      group: "Private subnet",
      replicas: 2,
    }),
    part("Order Events", "queue", "SQS", "Keeps work that can wait", { group: "Region" }),
    part("Ticket Sender", "worker", "", "Renders and emails tickets", { group: "Region" }),
    part("Payments", "external", "Stripe", "Charges cards"),
  ],
  groups: [{ name: "Private subnet", parent: "Region" }],
  connections: [
    { from: "Web App", to: "Gateway", label: "HTTPS" },
    { from: "Gateway", to: "Booking", label: "routes" },
    { from: "Booking", to: "Seat Holds", label: "holds" },
    { from: "Booking", to: "Orders", label: "writes" },
    { from: "Booking", to: "Payments", label: "charges" },
    { from: "Booking", to: "Order Events", label: "publishes", delivery: "async" },
    { from: "Order Events", to: "Ticket Sender", label: "delivers", delivery: "async" },
  ],
  flows: [
    {
      title: "Hold a seat",
      perSecond: 5000,
      steps: [
        { from: "Web App", to: "Gateway", text: "Asks for the chosen seats" },
        { from: "Gateway", to: "Booking", text: "Passes the request on" },
        {
          from: "Booking",
          to: "Seat Holds",
          text: "Sets each seat's key unless it is taken",
          times: 2,
          bytes: 120,
        },
        { from: "Booking", to: "Gateway", text: "Says when the hold ends", reply: true },
      ],
    },
    {
      title: "Pay",
      perSecond: 300,
      steps: [
        { from: "Booking", to: "Payments", text: "Charges the card, with the hold as its key" },
        { from: "Booking", to: "Orders", text: "Stores the order", bytes: 1500 },
        { from: "Booking", to: "Order Events", text: "Announces the sale" },
        { from: "Order Events", to: "Ticket Sender", text: "Has the tickets sent" },
      ],
    },
  ],
  decisions: [
    {
      title: "Where seats are held",
      choice: "Redis keys that expire",
      rationale: "A hold costs one write and ends by itself. A failover may lose holds, but never a sale.",
      alternatives: ["Row locks", "One queue an event"],
      nodes: ["Booking", "Seat Holds"],
    },
  ],
  sections: [
    {
      title: "Capacity",
      text: "The first minute of a sale is the **peak**.\n\n| Part | Load | Limit |\n|---|--:|--:|\n| Seat Holds | 10,000/s | 80,000/s |\n| Orders | 300/s | 4,000/s |",
    },
    {
      title: "Risks",
      text: "- A hold may expire during payment: the charge is then refunded.\n- Bots can hold seats.",
    },
  ],
  assumptions: ["One region is enough"],
};

/** The same design with mistakes: the client reads the database, and nothing uses a cache. */
export const FLAWED = {
  ...TICKETS,
  components: [...TICKETS.components, part("Price Cache", "cache", "Memcached", "Keeps prices")],
  connections: [...TICKETS.connections, { from: "Web App", to: "Orders", label: "queries" }],
};

/** Markdown that tries everything. Its addresses are in a domain that never resolves. */
export const HOSTILE = [
  "<script>document.title='run'</script>",
  "<img src=x onerror=\"document.title='run'\">",
  "![chart](https://example.invalid/chart.png)",
  "[run](javascript:document.title='run') and [manual](https://example.invalid/manual)",
  "| Cell |\n|---|\n| <iframe src=about:blank></iframe> |",
].join("\n\n");

const DOMAIN_NAMES = ["Billing", "Catalog", "Identity", "Orders", "Search", "Shipping"];

/** 32 components: six groups of five behind a gateway, all of which report to one metrics store. */
export const DOMAINS = {
  summary: "Each domain owns its data.",
  components: [
    part("Gateway", "gateway", "Envoy", "Routes requests"),
    part("Metrics", "observability", "Prometheus", "Keeps metrics"),
    ...DOMAIN_NAMES.flatMap((group) => [
      part(`${group} API`, "service", "Go", "Answers requests", { group }),
      part(`${group} Store`, "database", group === "Search" ? "Cassandra" : "PostgreSQL", "Keeps data", {
        group,
      }),
      part(`${group} Cache`, "cache", "Redis", "Keeps hot rows", { group }),
      part(`${group} Jobs`, "queue", "SQS", "Keeps work", { group }),
      part(`${group} Worker`, "worker", "Python", "Does slow work", { group }),
    ]),
  ],
  connections: [
    ...DOMAIN_NAMES.flatMap((group) => [
      { from: "Gateway", to: `${group} API` },
      { from: `${group} API`, to: `${group} Store`, label: "writes" },
      { from: `${group} API`, to: `${group} Cache`, label: "reads" },
      { from: `${group} API`, to: `${group} Jobs`, delivery: "async" },
      { from: `${group} Jobs`, to: `${group} Worker`, delivery: "async" },
      { from: `${group} Worker`, to: "Metrics", label: "reports", delivery: "async" },
    ]),
    { from: "Orders API", to: "Billing API", label: "charges" },
    { from: "Orders Worker", to: "Billing API", label: "refunds" },
    // A mistake, for the review to find.
    { from: "Billing API", to: "Orders API", label: "confirms" },
  ],
  flows: [
    {
      title: "Place an order",
      steps: [
        { from: "Gateway", to: "Orders API", text: "Sends the basket" },
        { from: "Orders API", to: "Orders Store", text: "Stores the order" },
        { from: "Orders API", to: "Gateway", text: "Confirms the order", reply: true },
      ],
    },
  ],
};
