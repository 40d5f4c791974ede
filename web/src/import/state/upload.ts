import ignore, { type Ignore } from "ignore";
import { count } from "../../lib/format";
import type { Entry, FileEntry } from "./entries";
import { hasWantedName, isSkippedFolder, isUnusedJson } from "./wanted";

/** Files to read together. */
export interface Upload {
  /** The file's or the folder's name, or "3 files". */
  name: string;
  /** Read once, so that what is stored is what was previewed, whatever happens on disk. */
  files: { path: string; content: Uint8Array<ArrayBuffer> }[];
  /** What is not sent, and why, as sentences. */
  leftOut: string[];
  /** The page of a draw.io file, once one is chosen. */
  page?: string;
}

const MAX_FILES = 10_000;
/** In base64 and with their paths, the files must fit a request of 32 MiB. */
export const MAX_BYTES = 22 * 2 ** 20;
const MAX_FILE_BYTES = 32 * 2 ** 20;
const MAX_ENTRIES = 200_000;
const IGNORE_FILES = [".gitignore", ".ignore"];
const EXAMPLES = 3;

const REASONS = {
  overLimit: `over the limit of ${count(MAX_FILES, "file")} and 22 MiB; the charrette scan command takes more`,
  unreadable: "not readable",
  ignored: "listed in .gitignore or .ignore",
  skipped: "written by tools, or other people’s code",
  unused: "not a deployment file",
};
type Reason = keyof typeof REASONS;

interface Found {
  path: string;
  file: File;
}

/** The rules of the ignore files in the folder at `prefix`. */
interface Rules {
  prefix: string;
  rules: Ignore;
}

/** Chooses what to send. One file is sent whatever it is, since it may be a diagram. */
export async function gather(entries: Entry[]): Promise<Upload> {
  const only = entries.length === 1 ? entries[0] : undefined;
  if (only && "file" in only)
    return {
      name: only.name,
      files: [await read({ path: only.name, file: await only.file() })],
      leftOut: [],
    };

  // Paths start inside a lone folder, as they do for `charrette scan`.
  const walk = new Walk();
  await walk.folder("", only ? await only.children() : entries, []);
  const files = walk.withinLimits();
  if (files.length === 0) {
    const hint =
      "A scan reads Compose, Kubernetes and Terraform files, and no diagrams: to import those, drop the files themselves";
    throw new Error(["there is nothing to scan.", ...walk.leftOut(), hint].join(" "));
  }
  return { name: nameOf(entries), files: await Promise.all(files.map(read)), leftOut: walk.leftOut() };
}

export function nameOf(entries: Entry[]): string {
  if (entries.length === 1 && entries[0]) return entries[0].name;
  return count(entries.length, entries.every((entry) => "file" in entry) ? "file" : "item");
}

async function read({ path, file }: Found): Promise<Upload["files"][number]> {
  if (file.size > MAX_FILE_BYTES) throw new Error("it is over the limit of 32 MiB");
  return { path, content: new Uint8Array(await file.arrayBuffer()) };
}

class Walk {
  private readonly found: Found[] = [];
  private readonly omitted = new Map<Reason, { size: number; examples: string[] }>();
  private seen = 0;

  async folder(prefix: string, entries: Entry[], outer: Rules[]): Promise<void> {
    this.seen += entries.length;
    if (this.seen > MAX_ENTRIES)
      throw new Error(`it holds over ${count(MAX_ENTRIES, "file")}; choose a folder inside it`);
    const sorted = entries.toSorted((a, b) => (a.name < b.name ? -1 : 1));
    const rules = [...outer, { prefix, rules: await readRules(sorted) }];
    for (const entry of sorted) {
      const path = prefix + entry.name + ("file" in entry ? "" : "/");
      try {
        if ("file" in entry) await this.file(path, entry, rules);
        else if (isSkippedFolder(entry.name)) this.omit("skipped", path);
        else if (isIgnored(path, rules)) this.omit("ignored", path);
        else await this.folder(path, await entry.children(), rules);
      } catch (error) {
        if (!(error instanceof DOMException)) throw error;
        this.omit("unreadable", path);
      }
    }
  }

  /** The largest files are the ones to go. */
  withinLimits(): Found[] {
    let bytes = 0;
    const bySize = this.found.toSorted((a, b) => a.file.size - b.file.size);
    const over = new Set(
      bySize.filter(({ file }, index) => (bytes += file.size) > MAX_BYTES || index >= MAX_FILES),
    );
    for (const { path } of over) this.omit("overLimit", path);
    return this.found.filter((found) => !over.has(found));
  }

  leftOut(): string[] {
    return Object.entries(REASONS).flatMap(([reason, words]) => {
      const { size, examples } = this.omitted.get(reason as Reason) ?? { size: 0, examples: [] };
      const more = size > examples.length ? ` and ${(size - examples.length).toLocaleString("en")} more` : "";
      return size > 0 ? `Left out ${examples.join(", ")}${more}: ${words}.` : [];
    });
  }

  private async file(path: string, entry: FileEntry, rules: Rules[]): Promise<void> {
    if (!hasWantedName(entry.name)) this.omit("unused", path);
    else if (isIgnored(path, rules)) this.omit("ignored", path);
    else {
      const file = await entry.file();
      if (await isUnusedJson(file)) this.omit("unused", path);
      else this.found.push({ path, file });
    }
  }

  private omit(reason: Reason, path: string): void {
    const { size, examples } = this.omitted.get(reason) ?? { size: 0, examples: [] };
    this.omitted.set(reason, { size: size + 1, examples: [...examples, path].slice(0, EXAMPLES) });
  }
}

async function readRules(entries: Entry[]): Promise<Ignore> {
  const rules = ignore({ ignorecase: false, allowRelativePaths: true });
  for (const entry of entries) {
    if ("file" in entry && IGNORE_FILES.includes(entry.name)) rules.add(await (await entry.file()).text());
  }
  return rules;
}

/** The innermost folder with a rule for the path decides. */
function isIgnored(path: string, folders: Rules[]): boolean {
  const verdicts = folders.map(({ prefix, rules }) => rules.test(path.slice(prefix.length)));
  return verdicts.findLast(({ ignored, unignored }) => ignored || unignored)?.ignored ?? false;
}
