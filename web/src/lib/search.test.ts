import { expect, test } from "vitest";
import { byName, search } from "./search";

const ITEMS = [
  { name: "Order Events", keywords: "Kafka Stream" },
  { name: "Orders", keywords: "PostgreSQL Database" },
  { name: "orders-api", keywords: "Go Service" },
  { name: "Reorder Job", keywords: "Job" },
  { name: "Café Menu" },
  { name: "paymentGateway" },
  { name: "Kafka Connect", keywords: "Worker" },
  { name: "订单服务" },
  { name: "🚚" },
];

test.each([
  ["orders", ["Orders", "orders-api", "Order Events"]],
  ["API ORD", ["orders-api"]],
  ["ordersapi", ["orders-api"]],
  ["cafe", ["Café Menu"]],
  ["gateway", ["paymentGateway"]],
  ["paymnet", ["paymentGateway"]],
  ["pyment", ["paymentGateway"]],
  ["postgres", ["Orders"]],
  ["orders database", ["Orders"]],
  ["kafka", ["Kafka Connect", "Order Events"]],
  ["服务", ["订单服务"]],
  ["🚚", ["🚚"]],
  ["zebra", []],
  ["(*", []],
])("%s finds %j", (query, names) => {
  expect(search(ITEMS, query).map(({ name }) => name)).toEqual(names);
});

test("the start of a word beats its middle", () => {
  expect(search(ITEMS, "order").at(-1)?.name).toBe("Reorder Job");
});

test("a blank query keeps everything in its order", () => {
  expect(search(ITEMS, "  ")).toEqual(ITEMS);
});

test("names sort without regard to case, and numbers by value", () => {
  const sorted = ["b", "Node 10", "A", "node 9"].map((name) => ({ name })).sort(byName);
  expect(sorted.map(({ name }) => name)).toEqual(["A", "b", "node 9", "Node 10"]);
});
