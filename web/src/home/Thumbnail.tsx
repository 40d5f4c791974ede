import { Workflow } from "lucide-react";
import { useEffect, useEffectEvent, useRef, useState } from "react";
import { type Theme, useTheme } from "../lib/theme";

/** A picture that is fetched when it scrolls into view. A plain `src` could not carry the token. */
export function Thumbnail({ load }: { load?: (theme: Theme) => Promise<Blob> }) {
  const theme = useTheme();
  const frame = useRef<HTMLSpanElement>(null);
  const [url, setUrl] = useState<string>();
  const fetchImage = useEffectEvent(() => load?.(theme).catch(() => undefined));

  useEffect(() => {
    let objectUrl: string | undefined;
    let shown = true;
    const observer = new IntersectionObserver(
      (entries) => {
        if (!entries.some((entry) => entry.isIntersecting)) return;
        observer.disconnect();
        void fetchImage()?.then((image) => {
          if (image && shown) setUrl((objectUrl = URL.createObjectURL(image)));
        });
      },
      { rootMargin: "300px" },
    );
    if (frame.current) observer.observe(frame.current);
    return () => {
      shown = false;
      observer.disconnect();
      if (objectUrl) URL.revokeObjectURL(objectUrl);
      setUrl(undefined);
    };
  }, [theme]);

  return (
    <span ref={frame} className="thumbnail">
      {url ? <img src={url} alt="" /> : <Workflow />}
    </span>
  );
}
