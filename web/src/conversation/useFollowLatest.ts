import { useLayoutEffect, useRef } from "react";

const MARGIN = 16;

/**
 * Keeps a scrolling list on its last item: at its end if it fits, else at its start, so that a long
 * card is read from the top. Once the reader touches the list, it stays put until the next item.
 */
export function useFollowLatest(latestId: string | undefined) {
  const scroller = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const list = scroller.current;
    const items = list?.firstElementChild;
    if (!list || !items) return;

    const observer = new ResizeObserver(() => {
      const last = items.lastElementChild;
      if (last instanceof HTMLElement) list.scrollTop = last.offsetTop - MARGIN;
    });
    observer.observe(list);
    observer.observe(items);

    const released = new AbortController();
    released.signal.addEventListener("abort", () => observer.disconnect());
    for (const type of ["wheel", "pointerdown", "keydown"]) {
      list.addEventListener(type, () => released.abort(), { passive: true, signal: released.signal });
    }
    return () => released.abort();
  }, [latestId]);
  return scroller;
}
