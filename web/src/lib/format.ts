import { type Timestamp, timestampMs } from "@bufbuild/protobuf/wkt";

/** "1 component", "1,200 tokens". */
export function count(amount: number, noun: string): string {
  return `${amount.toLocaleString("en")} ${noun}${amount === 1 ? "" : "s"}`;
}

/** "1,200", "0.05", "2.5M". */
export function amount(value: number): string {
  const notation = value < 1e6 ? "standard" : "compact";
  return value.toLocaleString("en", { notation, maximumSignificantDigits: 6 });
}

/** "1,200/s", "0.0231/s", "2.5M/s". */
export function rate(perSecond: number): string {
  return `${amount(perSecond < 100 ? Number(perSecond.toPrecision(3)) : Math.round(perSecond))}/s`;
}

/** "200 B", "1.5 kB". */
export function byteSize(bytes: number): string {
  const units = ["B", "kB", "MB", "GB", "TB", "PB", "EB"];
  const power = Math.max(
    0,
    units.findLastIndex((_, index) => bytes >= 1000 ** index),
  );
  return `${(bytes / 1000 ** power).toLocaleString("en", { maximumFractionDigits: 1 })} ${units[power] ?? ""}`;
}

/** "compose.yaml:12", or the file alone when the line is unknown. */
export function place(file: string, line: number): string {
  return file && line > 0 ? `${file}:${line}` : file;
}

/** "40 ms", "2.5 s". */
export function duration(ms: number): string {
  return ms < 1000 ? `${ms} ms` : `${(ms / 1000).toFixed(1)} s`;
}

/** "just now", "5 min ago", and the date once a day has passed. */
export function ago(time: Timestamp | undefined): string {
  if (!time) return "";
  const minutes = Math.floor((Date.now() - timestampMs(time)) / 60_000);
  if (minutes < 1) return "just now";
  if (minutes < 60) return `${minutes} min ago`;
  if (minutes < 24 * 60) return `${Math.floor(minutes / 60)} h ago`;
  return day(time);
}

/** The date, as the user's language writes it. */
export function day(time: Timestamp): string {
  return new Date(timestampMs(time)).toLocaleDateString(undefined, { dateStyle: "medium" });
}
