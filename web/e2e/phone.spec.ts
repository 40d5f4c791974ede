import { expect, test } from "./support/fixtures";
import { ASK, SHOP } from "./support/scenes";

test.use({ viewport: { width: 375, height: 740 }, hasTouch: true, isMobile: true });

test("a system can be designed on a phone", async ({ app, provider }) => {
  const review = async (state: string) => {
    await app.review(`phone-${state}`);
    expect(await app.page.evaluate(() => document.documentElement.scrollWidth)).toBe(375);
  };
  provider.reply("analyze", ASK);
  provider.reply("plan", SHOP);
  await app.openHome();
  await app.button("Online shop").tap();
  await review("home");
  await app.button("Start designing").tap();
  await expect(app.button("Skip and plan")).toBeInViewport();
  await review("questions");
  await app.button("Skip and plan").tap();
  await expect(app.button("Draw this plan")).toBeInViewport();
  await review("plan");

  await app.button("Canvas").tap();
  await expect(app.ghosts.last()).toBeInViewport();
  await review("preview");
  await app.button("Draw").tap();
  await app.node("Shop API").tap();
  await expect(app.details.getByLabel("Name")).toHaveValue("Shop API");
  await review("details");
});
