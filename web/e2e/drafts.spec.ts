import { randomBytes } from "node:crypto";
import { FLAWED } from "./support/design";
import { expect, test } from "./support/fixtures";
import { ASK, DECIDE_TO_PLAN, SHOP } from "./support/scenes";

test("a prompt survives an example, a reload and a new sign-in, for its own user only", async ({
  newSuite,
  newBrowser,
  cleanConsole,
}) => {
  cleanConsole.expect(/status of 401/);
  const suite = await newSuite({ CHARRETTE_JWT_SECRET: randomBytes(32).toString("hex") });
  const app = await newBrowser(suite);
  const { page } = app;
  const prompt = page.getByLabel("Describe your system");
  const signIn = async (user: string) => {
    await page.getByLabel("Access token").fill(suite.token(user));
    await app.button("Sign in").click();
  };
  await app.openHome();
  await signIn("ana");
  await prompt.fill("A chat app for a hospital, with read receipts and an audit log");
  await expect(app.button("Online shop")).toBeDisabled();

  await page.route("**/v1/rooms", (route) => route.continue({ headers: { authorization: "Bearer old" } }), {
    times: 1,
  });
  await app.button("Start designing").click();
  await signIn("ben");
  await expect(prompt).toHaveValue("");
  await app.button("ben").click();
  await page.getByRole("menuitem", { name: "Sign out" }).click();
  await page.reload();
  await signIn("ana");
  await expect(prompt).toHaveValue(/audit log$/);

  await app.button("Start designing").click();
  await expect(page.getByLabel("Room title")).toHaveValue("Chat app");
  await expect(app.thread.locator(".reply").first()).toContainText("built-in designer");
  await page.goBack();
  await expect(prompt).toHaveValue("");
});

test("a message whose send stalls is kept, and is sent once", async ({
  suite,
  provider,
  newProxy,
  newBrowser,
}) => {
  provider.reset();
  const proxy = await newProxy(suite);
  const app = await newBrowser(proxy);
  const box = app.page.getByRole("textbox", { name: "Message" });
  const room = await suite.createRoom();
  await app.openRoom(room);

  await test.step("one that is too long says so, and stays", async () => {
    await box.fill("x".repeat(32_005));
    await expect(app.page.getByRole("alert")).toContainText("5 characters too long");
    await expect(app.button("Send")).toBeDisabled();
  });

  await test.step("it can be taken back", async () => {
    proxy.cut(/^POST .*\/sessions/);
    await app.say("A shp");
    await expect(app.thread).toContainText("Not sent yet");
    await app.review("not-sent");
    await app.button("Edit").click();
    await expect(box).toHaveValue("A shp");
  });

  await test.step("it outlasts a reload, and a reply that is lost", async () => {
    proxy.stall(/^POST .*\/turns/);
    await Promise.all([app.page.waitForRequest(/\/turns$/), app.say("A shop")]);
    await app.page.reload();
    await expect(app.thread).toContainText("Sending…");
    provider.reply("analyze", ASK);
    proxy.dropReplies(/^POST .*\/turns/);
    await app.page.reload();
    await expect(app.button("Skip and plan")).toBeVisible();
    await expect(app.thread.getByText("A shop", { exact: true })).toHaveCount(1);
    await expect(box).toHaveValue("");
    expect(await suite.call("GET", `/rooms/${room}/sessions`)).toMatchObject({ sessions: [{ cursor: "2" }] });
  });
});

test("answers are all in reach, survive a reload, and are never dropped", async ({
  app,
  suite,
  provider,
}) => {
  const { page } = app;
  const third = {
    id: "where",
    question: "Where does it run?",
    why: "",
    options: ["One region", "Everywhere"],
  };
  const own = (question: string) => page.getByLabel(`Your own answer to: ${question}`);
  provider.reply("analyze", { ...ASK, questions: [...ASK.questions, third] });
  await page.setViewportSize({ width: 1280, height: 640 });
  await app.openRoom(await suite.createRoom());
  await app.say("A shop");

  await test.step("a question under the buttons has a cue", async () => {
    await app.button("About 50,000").click();
    await app.review("more-questions");
    await app.button("1 more question").click();
    await expect(own("Where")).toBeInViewport({ ratio: 1 });
    await expect(app.button("1 more question")).toBeHidden();
  });

  await test.step("Enter goes on, and sends nothing", async () => {
    await own("Who").fill("Stripe");
    await page.keyboard.press("Enter");
    await expect(own("Where")).toBeFocused();
    await page.keyboard.press("Enter");
    await expect(app.button("Send answers")).toBeFocused();
  });

  await page.reload();
  await expect(app.button("About 50,000")).toHaveAttribute("aria-pressed", "true");
  await expect(own("Who")).toHaveValue("Stripe");

  await test.step("Skip asks first", async () => {
    await app.button("Skip and plan").click();
    await expect(page.getByRole("dialog")).toContainText("You have answered 2 of 3 questions");
    await app.review("skip-answers");
    await page.keyboard.press("Escape");
  });

  await test.step("a message takes them along", async () => {
    provider.reply("analyze", DECIDE_TO_PLAN);
    provider.reply("plan", SHOP);
    provider.reply("analyze", { ...DECIDE_TO_PLAN, decision: "reply", reply: "It can." });
    await page.getByRole("textbox", { name: "Message" }).fill("Can it run on AWS?");
    await expect(page.getByText("Your 2 answers above will be sent first.")).toBeVisible();
    await page.keyboard.press("Enter");
    await expect(app.thread).toContainText("It can.");
    await expect(app.thread.getByRole("definition")).toHaveText(["About 50,000", "Stripe"]);
    await expect(app.thread.getByText("Can it run on AWS?")).toHaveCount(1);
  });
});

test("the document's forms and a dialog's text survive a reload", async ({ app, suite }) => {
  const { page } = app;
  await app.openRoom(await suite.drawRoom(FLAWED));
  const accept = async () => {
    await app.button(/^Review/).click();
    await app.reviewPane.getByRole("article").first().getByRole("button").first().click();
    await app.button("Accept").first().click();
  };
  await app.addPart("Section", "Rollout");
  await app.document.getByLabel("Text").fill("One region first");
  await accept();
  await page.getByLabel("Why can it stay?").fill("Only a pilot");

  await page.reload();
  await expect(app.document.getByLabel("Text")).toHaveValue("One region first");
  await app.button("Save").click();
  await app.saved();
  await page.reload();
  await expect(app.part("Rollout")).toContainText("One region first");
  await expect(app.document.getByRole("form")).toHaveCount(0);
  await accept();
  await expect(page.getByLabel("Why can it stay?")).toHaveValue("Only a pilot");
  await app.button("Record the decision").click();
  await expect(app.reviewPane).toContainText("Reason: Only a pilot");
});
