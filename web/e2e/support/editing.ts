// A room to edit, and ways to aim at its parts.
import type { Locator } from "@playwright/test";
import type { App } from "./app";
import type { Suite } from "./suite";

/** Web calls API, which writes to Store. Those two are in Backend, and Mailer stands beside it. */
export const GROUPED_ROOM = [
  { addGroup: { id: "backend", label: "Backend" } },
  { addNode: { id: "web", label: "Web", role: "ROLE_ENTRY", x: 0, y: 0 } },
  { addNode: { id: "api", label: "API", group: "backend", x: 280, y: 0 } },
  { addNode: { id: "db", label: "Store", role: "ROLE_DATA", group: "backend", x: 280, y: 240 } },
  { addNode: { id: "mail", label: "Mailer", x: 30, y: 340 } },
  { addEdge: { id: "calls", source: "web", target: "api", label: "calls" } },
  { addEdge: { id: "writes", source: "api", target: "db", label: "writes" } },
];

export function frameTitle(app: App, label: string): Locator {
  return app.page.locator(".frame-title bdi", { hasText: label });
}

export function menuItem(app: App, name: string): Locator {
  return app.page.getByRole("menuitem", { name, exact: true });
}

/** Where a point of the room is on the screen. */
export function onScreen(app: App, x: number, y: number): Promise<{ x: number; y: number }> {
  return app.canvas.locator(".react-flow__viewport").evaluate(
    (viewport, point) => {
      const origin = viewport.getBoundingClientRect();
      const zoom = new DOMMatrix(getComputedStyle(viewport).transform).a;
      return { x: origin.x + point.x * zoom, y: origin.y + point.y * zoom };
    },
    { x, y },
  );
}

/** Reads what the server holds, for `expect.poll`. */
export function stored(suite: Suite, id: string) {
  const room = () => suite.readRoom(id);
  return {
    room,
    node: (label: string) => async () => (await room()).nodes.findLast((node) => node.label === label),
    labels: async () => (await room()).nodes.map(({ label }) => label),
    links: async () => (await room()).edges.map(({ source, target }) => `${source} ${target}`),
  };
}
