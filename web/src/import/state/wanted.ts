// Which files a scan may need. The command line reads the same lists.
import wanted from "../../../../shared/scan/wanted.json";

/** Enough of a file to tell what it is. */
const START_BYTES = 4096;

export function isSkippedFolder(name: string): boolean {
  return wanted.skippedFolders.includes(name);
}

export function hasWantedName(name: string): boolean {
  return (
    wanted.extensions.some((extension) => name.endsWith(`.${extension}`)) ||
    wanted.names.includes(name) ||
    wanted.nameStarts.some((start) => name.startsWith(start)) ||
    wanted.nameParts.some((part) => name.includes(part))
  );
}

/** Most JSON is data, of any size. Its start shows whether it holds traces or a manifest. */
export async function isUnusedJson(file: File): Promise<boolean> {
  const configures = file.name.endsWith(".json") && wanted.jsonNameParts.some((it) => file.name.includes(it));
  if (configures || !/\.(jsonl?|ndjson)$/.test(file.name)) return false;
  // Without its zero bytes, UTF-16 can be searched too.
  const start = (await file.slice(0, START_BYTES).text()).replaceAll("\0", "");
  return !/"(apiVersion|resourceSpans|resource_spans)"/.test(start);
}
