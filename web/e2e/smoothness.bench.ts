import { centreOf } from "./support/app";
import { expect, test } from "./support/fixtures";
import { LARGE_ROOM } from "./support/scenes";

const FRAMES = 120;

test("main-thread time per frame with 500 nodes in view", async ({ app, suite }) => {
  const { page } = app;
  await app.openRoom(await suite.createRoom(LARGE_ROOM));
  await expect(app.edges).toHaveCount(475);
  await app.button("Show all").click();
  await expect(page.getByTestId("rf__node-n499")).toBeInViewport();

  // CPU time, since a frame's wall time is mostly the wait for the next one.
  const devtools = await page.context().newCDPSession(page);
  await devtools.send("Performance.enable", { timeDomain: "threadTicks" });
  const cpuSeconds = async () => {
    const { metrics } = await devtools.send("Performance.getMetrics");
    return metrics.find(({ name }) => name === "TaskDuration")?.value ?? NaN;
  };
  const measure = async (gesture: string, step: (frame: number) => Promise<void>) => {
    const before = await cpuSeconds();
    for (let frame = 0; frame < FRAMES; frame++) {
      await step(frame);
      await page.evaluate(() => new Promise(requestAnimationFrame));
    }
    console.log(`${gesture}: ${((((await cpuSeconds()) - before) * 1000) / FRAMES).toFixed(1)} ms`);
  };
  const drag = async (gesture: string, from: { x: number; y: number }) => {
    await page.mouse.move(from.x, from.y);
    await page.mouse.down();
    await measure(gesture, (frame) => page.mouse.move(from.x + frame, from.y + frame / 4));
    await page.mouse.up();
  };

  await drag("pan", { x: 440, y: 120 });
  await measure("zoom", (frame) => page.mouse.wheel(0, frame < FRAMES / 2 ? -4 : 4));
  await drag("drag a node", await centreOf(page.getByTestId("rf__node-n245")));
});
