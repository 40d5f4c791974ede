import { expect, test } from "./support/fixtures";
import { SMALL_ROOM } from "./support/scenes";

const DATABASE = process.env.CHARRETTE_TEST_POSTGRES_URL ?? "";
const NEEDS_DATABASE = "skipped for want of PostgreSQL: run it as `../.ci/postgres npm run e2e`";

test("two browsers on two replicas share a room, and an edit outlives its replica", async ({
  newSuite,
  newProxy,
  newBrowser,
}) => {
  if (!DATABASE) console.warn(`The test of two replicas is ${NEEDS_DATABASE}`);
  test.skip(!DATABASE, NEEDS_DATABASE);
  const settings = { CHARRETTE_DATABASE_URL: DATABASE };
  const [first, second] = [await newSuite(settings), await newSuite(settings)];
  const id = await first.createRoom(SMALL_ROOM);
  const balancer = await newProxy(first);
  const [ann, bob] = [await newBrowser(balancer), await newBrowser(second)];
  await ann.openRoom(id);
  await bob.openRoom(id);
  await expect(ann.page.getByRole("list", { name: "Also here" }).getByRole("listitem")).toHaveCount(1);

  await ann.rename("API", "Front door");
  await bob.rename("Front door", "Edge");
  await expect(ann.node("Edge")).toBeVisible();
  await bob.page.getByLabel("Room title").fill("Bookshop");
  await bob.page.keyboard.press("Enter");
  await expect(ann.page.getByLabel("Room title")).toHaveValue("Bookshop");

  await bob.button("Comment on this component").click();
  await bob.comment("Why the edge?");
  await expect(ann.button("1 comment on Edge")).toBeVisible();

  // The first replica stores the edit and dies unheard. The second must know the repeat.
  balancer.dropReplies(/\/changes/);
  await ann.button("Add a note").click();
  await ann.name("Why?");
  await expect(bob.node("Note")).toBeVisible();
  await first.dispose();
  await bob.rename("Web", "Site");
  balancer.target = second.url;
  balancer.restore();
  await ann.saved();
  for (const app of [ann, bob]) {
    await expect(app.node("Why?")).toBeVisible();
    await expect(app.node("Site")).toBeVisible();
    await expect(app.nodes).toHaveCount(4);
    await expect(app.page.getByRole("alert")).toHaveCount(0);
  }
});
