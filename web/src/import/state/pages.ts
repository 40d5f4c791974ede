import { scanFiles } from "../../api/rooms";
import { Model } from "../../lib/model";
import { isTooLargeToScan } from "./send";
import type { Upload } from "./upload";

export interface PageQuestion {
  /** The file's name. */
  name: string;
  pages: string[];
  /** The number, from 1, of the first page that holds a diagram. */
  suggested: number;
}

/** The question of which page to import, while it waits for its answer. */
class PageChooser extends Model<{ question?: PageQuestion }> {
  private resolve?: (page: number | undefined) => void;

  constructor() {
    super({});
  }

  ask(question: PageQuestion): Promise<number | undefined> {
    this.answer(undefined);
    this.set({ question });
    return new Promise((resolve) => (this.resolve = resolve));
  }

  /** Without a page, the import is cancelled. */
  answer(page: number | undefined): void {
    this.resolve?.(page);
    this.set({ question: undefined });
  }
}

export const pageChooser = new PageChooser();

/** The upload with the page that the user chooses, if it has several. Unset if they choose none. */
export async function withPage(roomId: string, upload: Upload): Promise<Upload | undefined> {
  if (!mayHavePages(upload)) return upload;
  const { pages, page } = await scanFiles(roomId, upload.files, { dryRun: true });
  if (pages.length < 2) return upload;
  const chosen = await pageChooser.ask({ name: upload.name, pages, suggested: page });
  return chosen === undefined ? undefined : { ...upload, page: pageReference(pages, chosen) };
}

/** The API takes a name or a number, and a page may be named like the number of another. */
function pageReference(pages: string[], number: number): string {
  return pages.includes(String(number)) ? (pages[number - 1] ?? "") : String(number);
}

/** Only draw.io has pages, in its own XML or inside a picture. Other files are spared a second request. */
function mayHavePages(upload: Upload): boolean {
  const [only, ...others] = upload.files;
  if (!only || others.length > 0 || isTooLargeToScan(upload)) return false;
  const start = new TextDecoder().decode(only.content.subarray(0, 512));
  return /\.(drawio|dio|xml|svg|png)$/i.test(only.path) || start.includes("<mxfile");
}
