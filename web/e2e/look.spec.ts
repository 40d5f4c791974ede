import type { App } from "./support/app";
import { expect, test } from "./support/fixtures";

const PAPER = { light: "rgb(250, 248, 243)", dark: "rgb(22, 24, 29)" };

async function choose(app: App, theme: string) {
  await app.button("Theme").click();
  await app.page.getByRole("menuitemradio", { name: theme }).click();
}

test("the theme follows the system until one is chosen, which is there before the app is", async ({
  app,
}) => {
  const { page } = app;
  const body = page.locator("body");
  await page.emulateMedia({ colorScheme: "dark" });
  const thumbnail = page.waitForRequest(/export.*theme=dark/);
  await app.openHome();
  await thumbnail;
  await expect(body).toHaveCSS("background-color", PAPER.dark);
  const picture = page.locator(".thumbnail img").first();
  const darkPicture = await picture.getAttribute("src");

  await choose(app, "Light");
  await expect(picture).not.toHaveAttribute("src", darkPicture ?? "");
  await expect(body).toHaveCSS("background-color", PAPER.light);
  await page.route("**/assets/*.js", (route) => route.fulfill({ contentType: "text/javascript", body: "" }));
  await page.reload();
  await expect(page.locator("html")).toHaveCSS("color-scheme", "light");

  await page.unrouteAll();
  await page.reload();
  await choose(app, "System");
  await expect(body).toHaveCSS("background-color", PAPER.dark);
});

test("an export has the canvas's icons and theme, and says what it cannot show", async ({ app, suite }) => {
  const nodes = [
    { label: "orders-postgres" },
    { label: "Checkout", technology: "Go" },
    { label: "Uploads", technology: "S3" },
    { label: "שער API" },
    { label: "Unassigned \ufdd0" },
  ];
  await app.openRoom(await suite.createRoom(nodes.map((addNode) => ({ addNode }))));
  const icons = app.canvas.locator("[data-icon]");
  await expect(icons.first()).toHaveCSS("background-image", /^url/);
  const names = ["postgresql", "go", "object-store", "service"];
  expect(await icons.evaluateAll((all) => all.map((icon) => icon.dataset.icon))).toEqual(names);
  await expect(app.canvas.getByText("שער API")).toHaveCSS("direction", "rtl");

  await choose(app, "Dark");
  const { text: svg } = await app.export("SVG image");
  expect([...svg.matchAll(/data-icon="(.*?)"/g)].map(([, name]) => name)).toEqual(names);
  expect(svg).toContain('fill="#16181d"');

  await app.export("PNG image");
  await expect(app.page.getByText(/No installed font has .*U\+FDD0/)).toBeVisible();
});
