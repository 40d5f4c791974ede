import { expect, test } from "./support/fixtures";

test("with no model, an example is designed and the built-in designer says what it is", async ({
  newSuite,
  newBrowser,
}) => {
  const app = await newBrowser(await newSuite());
  await app.openHome();
  await expect(app.page.locator(".thumbnail img").first()).toBeVisible();
  await app.review("home");
  await app.button("Connect a model").click();
  await expect(app.page.getByRole("dialog")).toContainText("GEMINI_API_KEY");
  await app.review("connect-a-model");
  await app.button("Close").click();

  await app.button("Online shop").click();
  await app.button("Start designing").click();
  await expect(app.page.getByRole("region", { name: "Conversation" })).toContainText("not a language model");
  await app.button(/Skip and plan|Draw this plan/).waitFor();
  if (await app.button("Skip and plan").isVisible()) await app.button("Skip and plan").click();
  await expect(app.ghosts.first()).toBeVisible();
  await app.review("built-in-preview");
  await app.button("Draw this plan").click();
  await expect(app.nodes.first()).toBeVisible();
});

test("a template starts a room, which is listed and can be deleted", async ({ newSuite, newBrowser }) => {
  const app = await newBrowser(await newSuite());
  await app.openHome();
  await app.page.getByRole("region", { name: "Start from a template" }).getByRole("button").first().click();
  await expect(app.nodes.first()).toBeVisible();
  await app.review("template");
  const renamed = app.page.waitForResponse((response) => response.request().method() === "PATCH");
  await app.page.getByLabel("Room title").fill("Billing");
  await app.page.keyboard.press("Enter");
  await renamed;

  await app.page.getByRole("link", { name: "All rooms" }).click();
  await expect(app.page.getByRole("link", { name: /Billing/ }).locator("img")).toBeVisible();
  await app.review("rooms");
  await app.button("Actions for Billing").click();
  await app.page.getByRole("menuitem", { name: "Delete room…" }).click();
  await app.button("Delete room").click();
  await expect(app.page.getByRole("region", { name: "Your rooms" })).toBeHidden();
});

test("a dropped file is imported, and one that cannot be read leaves no room behind", async ({
  app,
  suite,
  cleanConsole,
}) => {
  cleanConsole.expect(/status of 400.*\/scan/);
  const drop = async (name: string, text: string) => {
    const dataTransfer = await app.page.evaluateHandle(
      (file) => {
        const transfer = new DataTransfer();
        transfer.items.add(new File([file.text], file.name));
        return transfer;
      },
      { name, text },
    );
    await app.page.dispatchEvent("main", "dragover", { dataTransfer });
    await expect(app.page.getByRole("heading", { name: /^Drop to/ })).toBeVisible();
    await app.page.dispatchEvent("main", "drop", { dataTransfer });
  };
  await app.openHome();
  await app.button("Start designing").waitFor();
  await drop("shopping-list.txt", "eggs and milk");
  await expect(app.page.getByRole("alert")).toContainText("shopping-list.txt could not be imported.");
  await expect
    .poll(async () => JSON.stringify(await suite.call("GET", "/rooms")))
    .not.toContain("shopping-list");

  await drop("checkout.mmd", "flowchart LR\n  Cart --> Checkout --> Ledger[(Ledger)]");
  await expect(app.nodes).toHaveCount(3);
  await drop("more.mmd", "flowchart LR\n  Audit --> Archive");
  await expect(app.nodes).toHaveCount(5);
});
