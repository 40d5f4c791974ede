import { readFile } from "node:fs/promises";
import { join } from "node:path";
import AxeBuilder from "@axe-core/playwright";
import { expect, type Locator, type Page } from "@playwright/test";

interface Point {
  x: number;
  y: number;
}

/** The app in one browser tab, in the words of someone using it. */
export class App {
  readonly canvas: Locator;
  readonly thread: Locator;
  readonly details: Locator;
  readonly document: Locator;
  readonly reviewPane: Locator;
  readonly comments: Locator;
  readonly viewBar: Locator;
  readonly viewsPanel: Locator;
  readonly history: Locator;
  readonly saveStatus: Locator;
  /** What is drawn, and what a plan would add. */
  readonly nodes: Locator;
  readonly ghosts: Locator;
  readonly edges: Locator;

  constructor(
    readonly page: Page,
    private readonly origin: string,
  ) {
    this.canvas = page.getByRole("region", { name: "Canvas" });
    this.thread = page.getByRole("log");
    this.details = page.getByRole("region", { name: "Details" });
    this.document = page.getByRole("region", { name: "Document", exact: true });
    this.reviewPane = page.getByRole("region", { name: "Review", exact: true });
    this.comments = page.getByRole("region", { name: "Comments", exact: true });
    this.viewBar = page.getByRole("region", { name: "Current view" });
    this.viewsPanel = page.getByRole("region", { name: "Views", exact: true });
    this.history = page.getByRole("region", { name: "History" });
    this.saveStatus = page.locator(".save-status");
    this.nodes = page.locator(".react-flow__node-shape:not(.added)");
    this.ghosts = page.locator(".react-flow__node-shape.added");
    this.edges = page.locator(".edge:not(.added)");
  }

  async openHome(): Promise<void> {
    await this.page.goto(this.origin);
  }

  /** Returns once the room's events are flowing. */
  async openRoom(id: string, search = ""): Promise<void> {
    const live = this.page.waitForResponse(/\/events/);
    await this.page.goto(`${this.origin}/rooms/${id}${search}`);
    await live;
  }

  button(name: string | RegExp): Locator {
    return this.page.getByRole("button", { name, exact: true });
  }

  node(label: string): Locator {
    return this.nodes.filter({ has: this.page.getByText(label, { exact: true }) });
  }

  /** A section, flow or decision of the document. */
  part(title: string): Locator {
    return this.document.getByRole("article", { name: title, exact: true });
  }

  /** An open finding in the review. */
  finding(title: string): Locator {
    return this.reviewPane.getByRole("article", { name: title, exact: true });
  }

  /** The comment thread on the part with this name. */
  discussion(name: string): Locator {
    return this.comments.getByRole("article", { name, exact: true });
  }

  /** Starts a thread, once the box for it has the focus. */
  async comment(text: string): Promise<void> {
    await expect(this.comments.getByRole("textbox", { name: /^Comment on/ })).toBeFocused();
    await this.page.keyboard.insertText(text);
    await this.page.keyboard.press("Enter");
  }

  /** Types into a field that searches a list, and takes the match with this name. */
  async choose(field: Locator, name: string): Promise<void> {
    await field.fill(name);
    await this.page.getByRole("listbox").getByText(name, { exact: true }).click();
  }

  /** Goes to the best match for `text`, from the keyboard. */
  async find(text: string): Promise<void> {
    await this.page.keyboard.press("Control+K");
    await this.page.getByRole("combobox", { name: "Find" }).fill(text);
    await this.page.keyboard.press("Enter");
  }

  /** A group that the view draws as one box. */
  collapsed(label: string): Locator {
    return this.canvas.locator(".react-flow__node-collapsed").filter({ hasText: label });
  }

  /** Opens the form for a new part, and types its title. */
  async addPart(kind: "Section" | "Flow" | "Decision", title: string): Promise<void> {
    await this.button("Add").click();
    await this.page.getByRole("menuitem", { name: kind }).click();
    await expect(this.document.getByLabel("Title")).toBeFocused();
    await this.page.keyboard.type(title);
  }

  async say(text: string): Promise<void> {
    await this.page.getByRole("textbox", { name: "Message" }).fill(text);
    await this.button("Send").click();
  }

  /** Types over the label that is being renamed in place. */
  async name(label: string): Promise<void> {
    await expect(this.page.getByRole("textbox", { name: "Rename" })).toBeFocused();
    await this.page.keyboard.type(label);
    await this.page.keyboard.press("Enter");
  }

  async rename(label: string, to: string): Promise<void> {
    await this.node(label).dblclick();
    await this.name(to);
  }

  /** Returns once the server has every edit. */
  async saved(): Promise<void> {
    await expect(this.saveStatus).toHaveText("Saved");
  }

  /** Takes `from` by its middle, or at `grip` from its top left corner. */
  async drag(from: Locator, to: Point, grip?: Point): Promise<void> {
    await from.hover({ position: grip });
    await this.page.mouse.down();
    await this.page.mouse.move(to.x, to.y, { steps: 6 });
    await this.page.mouse.up();
  }

  /** Drops files or folders from the disk on the page. */
  async drop(...files: string[]): Promise<void> {
    const devtools = await this.page.context().newCDPSession(this.page);
    const data = { items: [], files, dragOperationsMask: 1 };
    for (const type of ["dragEnter", "dragOver", "drop"] as const)
      await devtools.send("Input.dispatchDragEvent", { type, x: 200, y: 300, data });
    await devtools.detach();
  }

  /** Saves the room in a format of the export menu. */
  async export(format: string): Promise<{ name: string; text: string }> {
    const saving = this.page.waitForEvent("download");
    await this.button("Export").click();
    await this.page.getByRole("menuitem", { name: format }).click();
    const download = await saving;
    return { name: download.suggestedFilename(), text: await readFile(await download.path(), "utf8") };
  }

  /** Picks files or a folder through the import menu. */
  async pick(item: "Files…" | "A folder…", paths: string | string[]): Promise<void> {
    const chooser = this.page.waitForEvent("filechooser");
    await this.button("Import").click();
    await this.page.getByRole("menuitem", { name: item }).click();
    await (await chooser).setFiles(paths);
  }

  /** Runs axe on the present state in both themes, and pictures it if CHARRETTE_SCREENSHOTS names a folder. */
  async review(state: string): Promise<void> {
    await this.reviewAsShown(state);
    await this.page.emulateMedia({ colorScheme: "dark" });
    await this.reviewAsShown(`${state}-dark`);
    await this.page.emulateMedia({ colorScheme: "light" });
  }

  private async reviewAsShown(state: string): Promise<void> {
    const folder = process.env.CHARRETTE_SCREENSHOTS;
    if (folder) await this.page.screenshot({ path: join(folder, `${state}.png`) });
    const { violations } = await new AxeBuilder({ page: this.page }).setLegacyMode().analyze();
    const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
    const found = serious.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`));
    expect.soft(found, `axe, in state ${state}`).toEqual([]);
  }
}

export async function centreOf(element: Locator): Promise<Point> {
  const box = await element.boundingBox();
  if (!box) throw new Error("the element is not on screen");
  return { x: box.x + box.width / 2, y: box.y + box.height / 2 };
}

/** The names of the collapsed groups in a picture, column by column. */
export function boxesInOrder(picture: Locator): Promise<string[]> {
  return picture.locator(".collapsed-group").evaluateAll((boxes) =>
    boxes
      .map((box) => ({
        name: box.querySelector("strong")?.textContent ?? "",
        at: box.getBoundingClientRect(),
      }))
      .sort(({ at: one }, { at: other }) =>
        Math.abs(one.x - other.x) > one.width / 2 ? one.x - other.x : one.y - other.y,
      )
      .map(({ name }) => name),
  );
}
