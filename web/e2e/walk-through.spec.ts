import { expect, test } from "./support/fixtures";
import { COMPOSE, writeRepository } from "./support/repository";

// It follows docs/getting-started.md, with the built-in designer.
test("the walk-through works as written", async ({ newSuite, newBrowser }, info) => {
  const app = await newBrowser(await newSuite());
  const { page } = app;
  const draw = async () => {
    await app.button("Draw this plan").click();
    await expect(app.button("Draw this plan")).toBeHidden();
  };
  const change = async (text: string) => {
    await app.say(text);
    await draw();
  };

  await app.openHome();
  await app.button("URL shortener").click();
  await app.button("Start designing").click();
  await draw();
  await expect(app.nodes).toHaveCount(11);

  await change("Add sign-in");
  await change("Use Kafka for Event Bus");
  await change("Rename Event Bus to Clicks");
  await app.say("Remove Dashboards");
  await expect(app.thread).toContainText('Removed step 3 of the flow "Load analytics"');
  await draw();

  await app.button(/^Review/).click();
  await expect(app.reviewPane.getByRole("row", { name: /^Link DB/ })).toContainText("1,000/s");
  await app.node("Link Cache").click();
  await app.button("What if this fails?").click();
  await expect(app.canvas).toContainText("Follow a link");
  await page.keyboard.press("Escape");

  await app.node("API Gateway").click();
  await page.keyboard.press("M");
  await app.comment("One client could flood this. Add rate limiting.");
  await app.button("Hand to the agent").click();
  await draw();
  await expect(app.node("Rate Limiter")).toHaveCount(1);
  await app.button("Resolve").click();

  await app.button("Alternatives").click();
  await page.getByLabel("Title of the copy").fill("With a CDN");
  await app.button("Try an alternative").click();
  await expect(page.getByLabel("Room title")).toHaveValue("With a CDN");
  await change("Add a CDN in front of API Gateway");
  await app.button("Alternatives").click();
  await page.getByRole("link", { name: "Compare with URL shortener" }).click();
  await page.getByRole("link", { name: "Adopt this…" }).click();
  await page.getByLabel("Why this one?").fill("Popular links never reach us.");
  await app.button("Adopt").click();
  await expect(app.node("CDN")).toHaveCount(1);

  await app.button("Present").click();
  await page.keyboard.press("ArrowRight");
  await expect(page.getByRole("dialog")).toContainText("Follow a link");
  await page.keyboard.press("Escape");

  const { text: spec } = await app.export("Design document");
  for (const kept of [
    "**Goal:** A URL shortener with",
    "Rate Limiter",
    "Kafka",
    "Popular links never reach us.",
  ])
    expect(spec).toContain(kept);
  expect(spec).not.toMatch(/Event Bus|Dashboards/);

  await page.getByRole("link", { name: "All rooms" }).click();
  await app.button("Start designing").waitFor();
  await app.drop(writeRepository(info, COMPOSE));
  await expect(app.node("api")).toHaveCount(1);
});
