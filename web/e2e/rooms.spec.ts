import { randomBytes } from "node:crypto";
import { mkdirSync, writeFileSync } from "node:fs";
import { expect, test } from "./support/fixtures";
import { SMALL_ROOM } from "./support/scenes";

test("a room is found among 80, renamed, and deleted, and Back keeps the list", async ({
  newSuite,
  newBrowser,
  cleanConsole,
}) => {
  cleanConsole.expect(/status of 404.*\/v1\/rooms/);
  const suite = await newSuite();
  const ids: string[] = [];
  for (let n = 0; n < 80; n++) {
    const title = `${n % 2 ? "Search" : "Billing"} ${n}`;
    const { id } = await suite.call<{ id: string }>("POST", "/rooms", { title });
    await suite.call("POST", `/rooms/${id}/changes`, { ops: SMALL_ROOM });
    ids.push(id);
  }
  await suite.call("POST", `/rooms/${ids[3]}/changes`, { ops: [{ addNode: { label: "Index" } }] });
  const app = await newBrowser(suite);
  const { page } = app;
  const list = page.getByRole("region", { name: "Your rooms" });
  const search = list.getByRole("searchbox");
  const tiles = list.getByRole("link");
  const pictures: string[] = [];
  page.on("request", (request) => {
    if (/rooms.*export/.test(request.url())) pictures.push(request.url());
  });
  await app.openHome();
  await expect(tiles.first()).toContainText("Search 3");

  await search.fill("nothing");
  await expect(list).toContainText("No room has “nothing” in its title.");
  await search.fill("billing");
  await expect(tiles).toHaveCount(24);
  await app.button("Show more rooms").click();
  await expect(tiles).toHaveCount(40);

  await test.step("Back returns to the same place, and fetches no picture again", async () => {
    const far = tiles.filter({ hasText: "Billing 10" });
    await far.scrollIntoViewIfNeeded();
    await expect(far.locator("img")).toBeVisible();
    await expect(tiles.nth(12).locator("img")).toHaveCount(0);
    const place = await far.boundingBox();
    await far.click();
    await expect(app.nodes).toHaveCount(3);
    await page.goBack();
    await expect(search).toHaveValue("billing");
    await expect.poll(() => far.boundingBox()).toEqual(place);
    await expect(far.locator("img")).toBeVisible();
    expect(pictures).toEqual([...new Set(pictures)]);
  });

  await test.step("rename", async () => {
    await search.fill("billing 7");
    await expect(tiles).toHaveCount(5);
    await app.button("Actions for Billing 70").click();
    await app.review("room-search");
    await page.getByRole("menuitem", { name: "Rename…" }).click();
    await page.keyboard.type("Billing 7th try");
    await app.review("rename-room");
    await page.keyboard.press("Enter");
    await expect(list).toContainText("Billing 7th try");
    await expect(app.button("Actions for Billing 7th try")).toBeFocused();
  });

  await test.step("a double click on Delete opens nothing underneath", async () => {
    await app.button("Actions for Billing 72").click();
    await page.getByRole("menuitem", { name: "Delete room…" }).click();
    await app.button("Delete room").dblclick();
    await expect(tiles).toHaveCount(4);
  });

  await test.step("delete from inside", async () => {
    await tiles.filter({ hasText: "7th try" }).click();
    await app.button("More").click();
    await page.getByRole("menuitem", { name: "Delete room…" }).click();
    await app.button("Delete room").click();
    await search.fill("7th");
    await expect(list).toContainText("No room has");
  });
});

test("several people are added at once, on a phone, and one of them leaves", async ({
  newSuite,
  newBrowser,
  cleanConsole,
}) => {
  cleanConsole.expect(/status of 404.*\/v1\/rooms|status of 409.*\/invitations/);
  const suite = await newSuite({ CHARRETTE_JWT_SECRET: randomBytes(32).toString("hex") });
  const id = await suite.createRoom(SMALL_ROOM, suite.token("ana"));
  const open = async (user: string) => {
    const app = await newBrowser(suite);
    await app.page.setViewportSize({ width: 375, height: 740 });
    await app.page.setExtraHTTPHeaders({ authorization: `Bearer ${suite.token(user)}` });
    await app.openRoom(id);
    return app;
  };
  const long = `auth0|${"0123456789".repeat(8)}`;
  for (const token of [suite.token("bob", "Bob Stone"), suite.token(long)])
    await suite.call("GET", "/info", undefined, token);
  const ana = await open("ana");
  await ana.button("Share").click();
  await ana.page.getByLabel("People to add").fill(`bob stone, ${long}; ana,`);
  await ana.button("Add 3").click();
  await expect(ana.page.getByRole("list", { name: "Members" }).getByRole("listitem")).toHaveCount(3);
  await expect(ana.page.getByRole("alert")).toContainText("ana was not added.");
  await expect(ana.page.getByLabel("People to add")).toHaveValue("ana");
  await expect(ana.button(`Remove ${long}`)).toBeInViewport({ ratio: 1 });
  await ana.review("phone-members");

  const bob = await open("bob");
  await bob.button("More").click();
  await bob.review("phone-room-menu");
  await bob.page.getByRole("menuitem", { name: "Leave room…" }).click();
  await bob.button("Leave room").click();
  await expect(bob.button("Start designing")).toBeVisible();
  expect(
    JSON.stringify(await suite.call("GET", `/rooms/${id}/members`, undefined, suite.token("ana"))),
  ).not.toContain("bob");
});

test("every dropped diagram is read, and a failed import leaves its error but no room", async ({
  newSuite,
  newProxy,
  newBrowser,
}, info) => {
  const write = (name: string, text: string) => {
    mkdirSync(info.outputDir, { recursive: true });
    writeFileSync(info.outputPath(name), text);
    return info.outputPath(name);
  };
  const files = [
    write("a.mmd", "---\ntitle: Checkout\n---\nflowchart LR\n  Cart --> Till"),
    write("b.mmd", "flowchart LR\n  Audit --> Archive"),
    write("compose.yaml", "services:\n  api:\n    image: api\n    depends_on: [gone]\n"),
    write("notes.txt", "to do"),
  ];
  const suite = await newSuite();
  const proxy = await newProxy(suite);
  const app = await newBrowser(proxy);
  const { page } = app;
  await page.clock.install();
  await app.openHome();
  await app.button("Start designing").waitFor();

  proxy.cut(/ \/v1\/rooms\/./);
  await app.drop(...files.slice(0, 1));
  await expect(page.getByRole("alert")).toContainText("a.mmd could not be imported.");
  await expect(page.locator(".home")).toHaveAttribute("aria-busy", "false");
  await page.clock.runFor(20_000);
  await expect(page.getByRole("alert")).toBeVisible();
  proxy.restore();
  await page.reload();
  await expect
    .poll(async () => (await suite.call<{ rooms?: object[] }>("GET", "/rooms")).rooms ?? [])
    .toEqual([]);

  await app.button("Start designing").waitFor();
  await app.drop(...files);
  await expect(app.nodes).toHaveCount(5);

  await test.step("the warnings can be read again", async () => {
    await page.reload();
    await app.button("History").click();
    await app.button("What changed in version 3").click();
    await expect(page.getByRole("dialog")).toContainText(/the missing "gone".*Left out notes.txt/);
  });
});
