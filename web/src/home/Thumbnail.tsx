import { Workflow } from "lucide-react";
import { useEffect, useEffectEvent, useRef, useState } from "react";
import { type Theme, useTheme } from "../lib/theme";
import { ThumbnailCache } from "./ThumbnailCache";

export interface Picture {
  /** Changes whenever the picture does. */
  key: string;
  load: (theme: Theme) => Promise<Blob>;
}

const cache = new ThumbnailCache();

/** A picture that is fetched when it scrolls into view. A plain `src` could not carry the token. */
export function Thumbnail({ picture }: { picture?: Picture }) {
  const theme = useTheme();
  const key = picture && `${theme} ${picture.key}`;
  const frame = useRef<HTMLSpanElement>(null);
  const [shown, setShown] = useState(() => ({ key, url: key && cache.peek(key) }));
  const fetchUrl = useEffectEvent(
    (unwanted: AbortSignal) => key && cache.get(key, () => picture.load(theme), unwanted),
  );

  useEffect(() => {
    let inView = new AbortController();
    const show = async ({ signal }: AbortController) => {
      const url = await fetchUrl(signal);
      if (url && !signal.aborted) setShown({ key, url });
    };
    const observer = new IntersectionObserver(
      (entries) => {
        inView.abort();
        inView = new AbortController();
        // The icon stands in for a picture that fails.
        if (entries.at(-1)?.isIntersecting) show(inView).catch(() => undefined);
      },
      { rootMargin: "300px" },
    );
    if (frame.current) observer.observe(frame.current);
    return () => {
      inView.abort();
      observer.disconnect();
    };
  }, [key]);

  return (
    <span ref={frame} className="thumbnail">
      {shown.url && shown.key === key ? <img src={shown.url} alt="" /> : <Workflow />}
    </span>
  );
}
