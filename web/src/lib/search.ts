/** What an item can be found by. */
export interface Searchable {
  name: string;
  /** Other words for it, such as its technology. They count for less than its name. */
  keywords?: string;
}

const KEYWORD_WEIGHT = 0.55;
/** In a shorter word, one wrong letter would match nearly anything. */
const TYPO_FROM_LENGTH = 4;

const collator = new Intl.Collator(undefined, { numeric: true, sensitivity: "base" });

/** Alphabetical, with "Service 9" before "Service 10". */
export function byName(one: Searchable, other: Searchable): number {
  return collator.compare(one.name, other.name);
}

/** The items that match every word of `query`, the best first. With no query, all of them as they were given. */
export function search<Item extends Searchable>(items: Item[], query: string): Item[] {
  const typed = query.trim();
  if (!typed) return items;
  const terms = wordsOf(typed);
  return items
    .map((item) => ({
      item,
      score: terms.length > 0 ? score(item, terms) : Number(item.name.includes(typed)),
    }))
    .filter(({ score }) => score > 0)
    .sort((a, b) => b.score - a.score || byName(a.item, b.item))
    .map(({ item }) => item);
}

function score({ name, keywords = "" }: Searchable, terms: string[]): number {
  const [named, others] = [wordsOf(name), wordsOf(keywords)];
  const scores = terms.map((term) => Math.max(match(term, named), KEYWORD_WEIGHT * match(term, others)));
  if (scores.includes(0)) return 0;
  const [whole, typed] = [named.join(""), terms.join("")];
  const bonus = whole === typed ? 1 : whole.startsWith(typed) ? 0.2 : 0;
  return scores.reduce((sum, one) => sum + one, bonus);
}

/** How well one typed word matches a text, from 0 to 1. */
function match(term: string, words: string[]): number {
  if (words.includes(term)) return 1;
  if (words.some((word) => word.startsWith(term))) return 0.9;
  const joined = words.join("");
  if (joined.includes(term)) return 0.6;
  if (term.length >= TYPO_FROM_LENGTH && [...words, joined].some((word) => startsWithTypo(word, term)))
    return 0.3;
  return words.some((_, index) => abbreviates(term, words.slice(index).join(""))) ? 0.15 : 0;
}

/** Whether `word` starts with `term` but for one letter that is wrong, missing, extra or swapped with the next. */
function startsWithTypo(word: string, term: string): boolean {
  let at = 0;
  while (at < term.length && term[at] === word[at]) at++;
  const rest = (inTerm: number, inWord: number) => word.startsWith(term.slice(at + inTerm), at + inWord);
  const swapped = term[at] === word[at + 1] && term[at + 1] === word[at];
  return rest(1, 1) || rest(0, 1) || rest(1, 0) || (swapped && rest(2, 2));
}

/** Whether `term` is the first letter of `text` and some of its others in order, as "pg" is of "postgres". */
function abbreviates(term: string, text: string): boolean {
  let from = 0;
  return (
    term[0] === text[0] && Array.from(term).every((letter) => (from = text.indexOf(letter, from) + 1) > 0)
  );
}

/** In lower case and without accents. "orderAPI" is two words. */
function wordsOf(text: string): string[] {
  const spaced = text.replace(/(\p{Ll})(\p{Lu})/gu, "$1 $2");
  const plain = spaced.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
  return plain.match(/[\p{L}\p{N}]+/gu) ?? [];
}
