import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";

import { screenshot, withPage } from "./browser.js";
import { samples } from "./charrette.js";

const all = await samples("excalidraw");
const assets = join(import.meta.dirname, "node_modules/@excalidraw/excalidraw/dist/prod");

/** The labels of shapes and the ends of arrows, by way of bindings that both sides agree on. */
function graph(elements) {
  const byId = new Map(elements.map((element) => [element.id, element]));
  const holds = (id, { id: held }) => byId.get(id).boundElements.some((it) => it.id === held);
  const label = ({ id }) => elements.find((it) => it.containerId === id && holds(id, it))?.originalText ?? "";
  const end = (arrow, { elementId }) => holds(elementId, arrow) && label(byId.get(elementId));
  const arrows = elements.filter(({ type }) => type === "arrow");
  const shapes = elements.filter(({ type }) => type !== "arrow" && type !== "text");
  return {
    shapes: shapes.map(label).sort(),
    arrows: arrows.map((it) => [end(it, it.startBinding), end(it, it.endBinding), label(it)]),
  };
}

function expected({ nodes, groups, edges }) {
  const text = ({ label = "" }) => (label.trim() ? label : "");
  const labels = new Map([...nodes, ...groups].map((it) => [it.id, text(it)]));
  return {
    shapes: [...labels.values()].sort(),
    arrows: edges.map((it) => [labels.get(it.source), labels.get(it.target), text(it)]),
  };
}

/** Restoring gives each element a new version, and moves a binding at 0.5 to 0.5001. */
function comparable(elements) {
  return JSON.parse(JSON.stringify(elements), (field, value) => {
    if (field === "fixedPoint") return value.map((share) => share.toFixed(2));
    return field.startsWith("version") ? undefined : value;
  });
}

test("Excalidraw opens every export whole", (t) =>
  withPage("excalidraw.js", { assets }, async (page) => {
    for (const { name, room, file } of all) {
      await t.test(name, async () => {
        // It drops what it dislikes without a word, so every field is compared.
        const restored = await page.evaluate((elements) => window.restore(elements), file.elements);
        const written = (element, at) =>
          Object.fromEntries(Object.keys(file.elements[at]).map((field) => [field, element[field]]));
        assert.deepEqual(comparable(restored.map(written)), comparable(file.elements));
        assert.deepEqual(graph(restored), expected(room));
        assert.equal(await page.evaluate((file) => window.show(file), file), file.elements.length);
        await screenshot(page, `excalidraw-${name}`);
      });
    }

    await t.test("an arrow follows a shape that is moved", async () => {
      const { file } = all.find(({ name }) => name === "classic-shapes.mmd");
      const arrow = file.elements.find(({ type }) => type === "arrow");
      await page.evaluate((file) => window.show(file), file);
      await page.evaluate((id) => window.select(id), arrow.startBinding.elementId);
      await page.locator(".excalidraw-container").focus();
      for (let step = 0; step < 4; step++) await page.keyboard.press("Shift+ArrowUp");
      const moved = (await page.evaluate(() => window.scene())).find(({ id }) => id === arrow.id);
      assert.ok(Math.abs(arrow.y - 20 - moved.y) < 1, `from ${arrow.y} to ${moved.y}`);
    });
  }));
