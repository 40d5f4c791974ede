import { mkdirSync, writeFileSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { expect, test } from "./support/fixtures";
import { COMPOSE, NEXT_COMPOSE, writeRepository } from "./support/repository";

test("a dropped folder is scanned, without what no reader needs", async ({ app }, info) => {
  const { page } = app;
  await app.openHome();
  await app.button("Start designing").waitFor();
  const scan = page.waitForRequest(/\/scan$/);
  await app.drop(writeRepository(info, COMPOSE));
  const { files } = (await scan).postDataJSON() as { files: { path: string }[] };
  expect(files.map(({ path }) => path)).toEqual(["deploy/compose.override.yaml", "deploy/compose.yaml"]);
  await expect(page.getByLabel("Room title")).toHaveValue("shop");
  await expect(app.nodes).toHaveCount(5);
  await expect(page.getByText("Left out deploy/.env: listed in .gitignore")).toBeVisible();

  await app.node("mailer").click();
  const origin = app.details.getByRole("group", { name: "Origin" });
  await expect(origin).toContainText(/deploy\/compose\.override\.yaml:2.*Direct/);
  await app.review("scan-origin");
  await app.button("api to db").press("Enter");
  await expect(origin).toContainText(/deploy\/compose\.yaml:\d+/);
});

test("a second scan is previewed, then applied in place, and the history shows it", async ({
  app,
  suite,
}, info) => {
  const { page } = app;
  const update = page.getByRole("region", { name: "Update preview" });
  const id = await suite.createRoom();
  await app.openRoom(id);
  await app.pick("A folder…", writeRepository(info, COMPOSE));
  await expect(app.nodes).toHaveCount(5);
  await app.button("Dismiss").click();
  await app.node("web").dblclick();
  await app.name("Storefront");

  await app.drop(writeRepository(info, COMPOSE));
  await expect(update).toContainText("Nothing to update");
  await app.review("scan-nothing");
  await update.getByRole("button", { name: "Close" }).click();

  const next = writeRepository(info, NEXT_COMPOSE);
  await app.drop(next);
  await expect(update.getByRole("list", { name: "Changes" })).toContainText(/search.*replicas.*3.*cache/);
  await expect(app.ghosts).toHaveText([/search/]);
  await expect(app.canvas.getByText(/^(Will be removed|Replaces cache)$/)).toBeVisible();
  await expect(app.node("api")).toContainText("Now 3 replicas");
  await app.review("scan-update");
  await app.button("Cancel").click();
  await expect(app.ghosts).toHaveCount(0);
  expect((await suite.readRoom(id)).nodes.map(({ label }) => label)).toContain("cache");

  await app.drop(next);
  await app.button("Apply").click();
  await expect(app.node("search")).toBeVisible();
  await expect(app.node("Storefront")).toBeVisible();
  await expect(app.nodes).toHaveCount(5);

  await app.button("History").click();
  await app.button("What changed in version 3").click();
  const dialog = page.getByRole("dialog");
  await expect(dialog.getByRole("list", { name: "Changes" })).toContainText(/search.*replicas.*3.*cache/);
  await dialog.getByRole("img", { name: /marked/ }).evaluate((image: HTMLImageElement) => image.decode());
  await app.review("history-change");
  const saving = page.waitForEvent("download");
  await dialog.getByRole("link", { name: "Save the picture" }).click();
  // Only a picture of the change still has what was removed.
  expect(await readFile(await (await saving).path(), "utf8")).toContain("cache");
});

test("several files are scanned together, and can be added again as a copy", async ({ app, suite }, info) => {
  const folder = writeRepository(info, COMPOSE);
  const files = ["compose.yaml", "compose.override.yaml"].map((name) => join(folder, "deploy", name));
  await app.openRoom(await suite.createRoom());
  await app.pick("Files…", files);
  await expect(app.nodes).toHaveCount(5);
  await app.drop(...files);
  await app.button("Add as a copy").click();
  await expect(app.nodes).toHaveCount(10);
  await app.button("Undo").click();
  await expect(app.nodes).toHaveCount(5);
});

test("a folder that deploys nothing says why, and leaves no room behind", async ({ app, suite }, info) => {
  const folder = info.outputPath("notes");
  mkdirSync(folder);
  for (const name of ["a.yaml", "b.yaml"]) writeFileSync(join(folder, name), "eggs: 2");
  await app.openHome();
  await app.pick("A folder…", folder);
  await expect(app.page.getByRole("alert")).toContainText(/notes could not be imported.*Compose/);
  await expect.poll(async () => JSON.stringify(await suite.call("GET", "/rooms"))).not.toContain("notes");
});

test("a folder's one broken file is named by its path", async ({ app, cleanConsole }, info) => {
  cleanConsole.expect(/status of 400/);
  const folder = info.outputPath("repo");
  mkdirSync(join(folder, "deploy"), { recursive: true });
  writeFileSync(join(folder, "deploy/compose.yaml"), "services:\n\tweb: {}");
  await app.openHome();
  await app.pick("A folder…", folder);
  await expect(app.page.getByRole("alert")).toContainText(
    "repo could not be imported. deploy/compose.yaml: line 2: a tab is used to indent",
  );
});
