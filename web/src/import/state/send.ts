import { ApiError } from "../../api/http";
import { importFile, scanFiles, type ScanOptions } from "../../api/rooms";
import type { Change } from "../../api/types";
import { drafts } from "../../lib/drafts";
import type { Outcome } from "../../room/state/UpdateModel";
import { MAX_BYTES, type Upload } from "./upload";

/** Whether it is one file that only fits a request as it is, without base64. It can be added, but not previewed. */
export function isTooLargeToScan({ files }: Upload): boolean {
  return files.some(({ content }) => content.length > MAX_BYTES);
}

export async function scan(roomId: string, upload: Upload, options: ScanOptions): Promise<Outcome> {
  const { change, difference } = await scanFiles(roomId, upload.files, {
    ...options,
    page: upload.page,
  }).catch((error: unknown) => {
    throw withPath(error, upload);
  });
  if (!change) throw new Error("the server's answer is incomplete");
  return { change, difference };
}

/** The server names the file at fault only among several, but a folder may have given just one. */
function withPath(error: unknown, { name, files: [first, ...others] }: Upload): unknown {
  const isUnnamed = first && others.length === 0 && first.path !== name;
  if (isUnnamed && error instanceof ApiError && error.code === "INVALID_ARGUMENT")
    error.message = `${first.path}: ${error.message}`;
  return error;
}

/** Adds what the files describe, beside whatever the room holds. */
export async function addCopy(roomId: string, upload: Upload): Promise<Change> {
  const [first] = upload.files;
  if (first && isTooLargeToScan(upload)) return importFile(roomId, new Blob([first.content]));
  return (await scan(roomId, upload, {})).change;
}

/** The change, with what was not sent among its warnings. The server knows nothing of those, so the browser keeps them. */
export function withLeftOut(change: Change, { leftOut }: Upload): Change {
  if (change.id && leftOut.length > 0) drafts.set(`${change.id}/left-out`, leftOut);
  return { ...change, warnings: [...change.warnings, ...leftOut] };
}

/** A change's warnings, with what this browser left out of it if it was an import. */
export function allWarnings({ id, warnings }: Change): string[] {
  return [...new Set([...warnings, ...((drafts.get(`${id}/left-out`) as string[] | undefined) ?? [])])];
}
