import { writeFileSync } from "node:fs";
import { crc32, deflateSync } from "node:zlib";
import { TICKETS } from "./support/design";
import { expect, test } from "./support/fixtures";

const sheet = (name: string, label: string) =>
  `<diagram name="${name}"><mxGraphModel><root><mxCell id="0"/><mxCell id="1" parent="0"/>` +
  `<mxCell id="${name}" value="${label}" vertex="1" parent="1"><mxGeometry width="160" height="64" as="geometry"/></mxCell>` +
  `</root></mxGraphModel></diagram>`;
const TWO_PAGES = `<mxfile>${sheet("Today", "Monolith")}${sheet("Target", "Checkout")}</mxfile>`;

/** A picture of one pixel that holds a diagram, where draw.io keeps it. */
function editablePng(xml: string): Buffer {
  const chunk = (type: string, data: Buffer) => {
    const whole = Buffer.concat([Buffer.alloc(4), Buffer.from(type), data, Buffer.alloc(4)]);
    whole.writeUInt32BE(data.length);
    whole.writeUInt32BE(crc32(whole.subarray(4, -4)), whole.length - 4);
    return whole;
  };
  return Buffer.concat([
    Buffer.from("89504e470d0a1a0a", "hex"),
    chunk("IHDR", Buffer.from("00000001000000010800000000", "hex")),
    chunk("tEXt", Buffer.from(`mxfile\0${encodeURIComponent(xml)}`)),
    chunk("IDAT", deflateSync(Buffer.alloc(2))),
    chunk("IEND", Buffer.alloc(0)),
  ]);
}

test("a page of a draw.io picture is chosen, on the home page and in a room", async ({
  app,
  suite,
}, info) => {
  const [png, svg] = [info.outputPath("shop.drawio.png"), info.outputPath("shop.drawio.svg")];
  const content = TWO_PAGES.replaceAll("<", "&lt;").replaceAll(">", "&gt;").replaceAll('"', "&quot;");
  writeFileSync(png, editablePng(TWO_PAGES));
  writeFileSync(svg, `<svg xmlns="http://www.w3.org/2000/svg" content="${content}"/>`);
  const rooms = async () =>
    (await suite.call<{ rooms?: object[] }>("GET", "/rooms?pageSize=200")).rooms?.length ?? 0;
  const before = await rooms();
  await app.openHome();

  await app.pick("Files…", png);
  await expect(app.button("Today Page 1")).toBeFocused();
  await app.review("choose-page");
  await app.page.keyboard.press("Escape");
  await expect.poll(rooms).toBe(before);

  await expect(app.page.locator(".home")).toHaveAttribute("aria-busy", "false");
  await app.drop(png);
  await app.button("Target Page 2").click();
  await expect(app.nodes).toHaveText([/Checkout/]);
  await expect(app.page.getByLabel("Room title")).toHaveValue("shop");

  await app.drop(svg);
  await app.button("Today Page 1").click();
  await expect(app.nodes).toHaveText([/Checkout/, /Monolith/]);
});

test("a room goes out to Excalidraw, and to Liveblocks and back", async ({ app, suite }, info) => {
  await app.openRoom(await suite.drawRoom(TICKETS));
  const sketch = await app.export("Excalidraw");
  expect([sketch.name, JSON.parse(sketch.text)]).toMatchObject(["shop.excalidraw", { type: "excalidraw" }]);

  const { name, text } = await app.export("Liveblocks");
  writeFileSync(info.outputPath(name), text);
  await app.openHome();
  await app.pick("Files…", info.outputPath(name));
  await expect(app.nodes).toHaveCount(TICKETS.components.length);
});

test("an export is of the view on show, and says so", async ({ app, suite }) => {
  await app.openRoom(await suite.drawRoom(TICKETS), "?view=around:Booking&hide=cache");
  await app.button("Export").click();
  await expect(app.page.getByRole("menu")).toContainText("view on show: Around Booking, Cache hidden");
  await app.review("views-export");
  await app.page.keyboard.press("Escape");

  const { name, text } = await app.export("Mermaid");
  expect(name).toBe("shop-around-booking-cache-hidden.mmd");
  expect(["Payments", "Seat Holds", "Web App"].filter((label) => text.includes(label))).toEqual(["Payments"]);
});
