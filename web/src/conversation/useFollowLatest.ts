import { useEffect, useLayoutEffect, useRef } from "react";

const MARGIN = 16;

/**
 * Keeps a scrolling list on its last item: at its end if it fits, else at its start, so that a long
 * card is read from the top. It follows `growth` of that item too, unless the reader has scrolled away.
 */
export function useFollowLatest(latestId: string | undefined, growth: unknown) {
  const scroller = useRef<HTMLDivElement>(null);
  const placedAt = useRef(0);

  useLayoutEffect(() => {
    if (scroller.current) placedAt.current = showLast(scroller.current);
  }, [latestId]);
  useEffect(() => {
    const list = scroller.current;
    if (list && Math.abs(list.scrollTop - placedAt.current) < 2 * MARGIN) placedAt.current = showLast(list);
  }, [growth]);
  return scroller;
}

function showLast(list: HTMLElement): number {
  const last = list.firstElementChild?.lastElementChild;
  if (last instanceof HTMLElement) list.scrollTop = last.offsetTop - MARGIN;
  return list.scrollTop;
}
