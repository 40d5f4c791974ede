// Which files a scan may need. These follow the command line's choice, in shared/scan/src/walk.rs.

const SKIPPED_FOLDERS = new Set([
  ".git",
  ".hg",
  ".terraform",
  ".terragrunt-cache",
  ".venv",
  "node_modules",
  "vendor",
]);
const EXTENSION = /\.(ya?ml|jsonl?|ndjson|tf|tfvars|env|properties|conf|cfg|toml|ini|gradle|kts|Dockerfile)$/;
const NAME = /^(conf|Kustomization|Caddyfile|Containerfile|pom\.xml)$|^(\.env|Dockerfile)|\.(conf|env)\./;
const PLAIN_JSON = /(?<!\.tf|\.tfvars)\.(jsonl?|ndjson)$/;
/** Enough of a file to tell what it is. */
const START_BYTES = 4096;

export function isSkippedFolder(name: string): boolean {
  return SKIPPED_FOLDERS.has(name);
}

export function hasWantedName(name: string): boolean {
  return EXTENSION.test(name) || NAME.test(name);
}

/** Most JSON is data, of any size. Its start shows whether it holds traces or a manifest. */
export async function isUnusedJson(file: File): Promise<boolean> {
  if (!PLAIN_JSON.test(file.name)) return false;
  // Without its zero bytes, UTF-16 can be searched too.
  const start = (await file.slice(0, START_BYTES).text()).replaceAll("\0", "");
  return !/"(apiVersion|resourceSpans|resource_spans)"/.test(start);
}
