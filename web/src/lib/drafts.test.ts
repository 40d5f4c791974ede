import { afterEach, expect, test, vi } from "vitest";
import { stubStorage } from "../testing";
import { Drafts } from "./drafts";
import { draftKey, LIFETIME_MS, MOST_CHARACTERS, MOST_DRAFTS } from "./draftStore";
import { notices } from "./notices";

afterEach(() => vi.useRealTimers());

/** The drafts as a freshly loaded page has them. */
function loaded(user = "alice"): Drafts {
  const drafts = new Drafts();
  drafts.belongTo(user);
  return drafts;
}

test("a draft comes back to its user and place, until it is cleared", () => {
  const items = stubStorage();
  loaded().set("home", { text: "a shop" });
  expect(loaded().get("home")).toEqual({ text: "a shop" });
  expect(loaded().get("elsewhere")).toBeUndefined();
  expect(loaded("bob").get("home")).toBeUndefined();
  loaded().set("home", undefined);
  expect(items.size).toBe(0);
});

test("the oldest drafts give way, by number, size and age", () => {
  vi.useFakeTimers();
  const items = stubStorage();
  const drafts = loaded();
  for (let index = 0; index <= MOST_DRAFTS; index++) {
    drafts.set(`${index}`, "text");
    vi.advanceTimersByTime(1);
  }
  expect(items.size).toBe(MOST_DRAFTS);
  expect([loaded().get("0"), loaded().get("1")]).toEqual([undefined, "text"]);

  drafts.set("long", "x".repeat(MOST_CHARACTERS - 50));
  expect([...items.keys()]).toEqual([draftKey("alice", "long")]);

  vi.advanceTimersByTime(LIFETIME_MS);
  expect(loaded().get("long")).toBeUndefined();
});

test("with storage full, a draft lasts as long as the page, and the user is told", () => {
  stubStorage(100);
  const drafts = loaded();
  drafts.set("home", "short");
  drafts.set("home", "long ".repeat(50));
  expect(drafts.get("home")).toBe("long ".repeat(50));
  expect(loaded().get("home")).toBeUndefined();
  expect(notices.state.shown.at(-1)?.text).toContain("no room");
});

test("a damaged item reads as no draft", () => {
  stubStorage().set(draftKey("alice", "home"), "{oops");
  expect(loaded().get("home")).toBeUndefined();
});
