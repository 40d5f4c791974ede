import { expect, test } from "vitest";
import { ThumbnailCache } from "./ThumbnailCache";

const wanted = new AbortController().signal;

test("pictures are fetched two at a time, once each, and not after they have scrolled away", async () => {
  const cache = new ThumbnailCache();
  const fetched: string[] = [];
  const get = (key: string, signal = wanted) =>
    cache.get(key, () => Promise.resolve(new Blob([String(fetched.push(key))])), signal);
  const scrolled = new AbortController();
  const all = Promise.all([get("a"), get("b"), get("c", scrolled.signal), get("d")]);
  expect(fetched).toEqual(["a", "b"]);
  scrolled.abort();
  const [a, , c] = await all;
  expect([await get("a"), c]).toEqual([a, undefined]);
  expect(fetched).toEqual(["a", "b", "d"]);
});

test("the picture that was shown longest ago is dropped", async () => {
  const cache = new ThumbnailCache();
  const get = (key: number) => cache.get(`${key}`, () => Promise.resolve(new Blob()), wanted);
  for (let key = 0; key < 200; key++) await get(key);
  await get(0);
  await get(200);
  expect(["0", "1", "200"].map((key) => cache.peek(key) !== undefined)).toEqual([true, false, true]);
});
