import { expect, test } from "vitest";
import { titleFrom } from "./title";

test.each([
  ["Design a chat app. It needs presence.", "Chat app"],
  ["ride hailing: drivers, riders", "Ride hailing"],
  ["A Node.js shop with search", "Node.js shop with search"],
  ["An online shop with product search, card payments and order emails", "Online shop"],
  ["An online shop with product search and…", "Online shop"],
  [
    "I want to build a URL shortener that serves 10,000 redirects a second from three regions",
    "URL shortener",
  ],
  [
    "A system for tracking parcels, with scans at every depot and a public page",
    "System for tracking parcels",
  ],
  ["very ".repeat(20), `Very ${"very ".repeat(7)}very…`],
  ["店".repeat(60), `${"店".repeat(48)}…`],
])("%j is named %j", (prompt, title) => {
  expect(titleFrom(prompt)).toBe(title);
});
