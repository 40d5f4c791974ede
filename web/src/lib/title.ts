const MOST_LETTERS = 48;
const REQUEST =
  /^(please |(can|could) you |help me |let['’]s |(i|we)(['’]d like| would like| want| need|['’]re| are|['’]m| am)( to)? |(design|build|draw|create|make|sketch)(ing)? (me |us )?)*/i;
/** Where the name of a system ends and its description begins. */
const DETAIL = /[,;(]| [-–—] | (with|that|which|where|for|to|using|so|like|in|on|and) /gi;

/** A name for the system that a prompt describes: "An online shop with search and…" gives "Online shop". */
export function titleFrom(prompt: string): string {
  const sentence = prompt.trim().split(/[\n:]|[.!?](\s|$)/, 1)[0] ?? "";
  const subject = sentence.replace(REQUEST, "").replace(/^(an?|the) /i, "") || sentence;
  const title = shorten(subject).trim();
  return title.charAt(0).toUpperCase() + title.slice(1);
}

function shorten(subject: string): string {
  const letters = Array.from(subject);
  if (letters.length <= MOST_LETTERS && !subject.endsWith("…")) return subject;
  const opening = letters.slice(0, MOST_LETTERS).join("");
  // One word, such as "System" or "App", names nothing.
  const name = [...opening.matchAll(DETAIL)]
    .map(({ index }) => opening.slice(0, index))
    .find((words) => words.trim().includes(" "));
  return name ?? `${opening.replace(/\s+\S*$|…$/, "")}…`;
}
