/** An address as mail programs copy it: `"Lee, Sam" <sam@example.com>`. */
const NAMED_ADDRESS = /(?:"[^"]*"|[^,;<>"]*)\s*<([^<>\s]+@[^<>\s]+)>/g;

/** The people in a typed or pasted list, each as a name or an address. */
export function invitees(text: string): string[] {
  const entries = text
    .replace(NAMED_ADDRESS, ",$1,")
    .split(/[,;]/)
    .flatMap((entry) => {
      const words = entry.trim().split(/\s+/);
      // A column from a spreadsheet arrives in a one-line field with spaces between.
      return words.every((word) => word.includes("@")) ? words : words.join(" ");
    });
  return [...new Set(entries)].filter(Boolean);
}
