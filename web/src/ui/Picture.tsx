import "./picture.css";
import { Download, ZoomIn, ZoomOut } from "lucide-react";
import { useCallback, useEffect, useRef, useState } from "react";
import { type Theme, useTheme } from "../lib/theme";
import { useLoad } from "../lib/useLoad";
import { Failure } from "./Failure";

interface Props {
  /** It must be a stable function. */
  load: (theme: Theme) => Promise<Blob>;
  alt: string;
  fileName: string;
}

/** A picture that the server draws, fitted or at its actual size. */
export function Picture({ load, alt, fileName }: Props) {
  const theme = useTheme();
  const { value, error, reload } = useLoad(useCallback(() => load(theme), [load, theme]));
  const [fitted, setFitted] = useState(true);
  const image = useRef<HTMLImageElement>(null);
  const link = useRef<HTMLAnchorElement>(null);
  useEffect(() => {
    if (!value || !image.current || !link.current) return;
    const url = URL.createObjectURL(value);
    image.current.src = link.current.href = url;
    return () => URL.revokeObjectURL(url);
  }, [value]);

  if (error !== undefined) return <Failure error={error} onRetry={reload} />;
  if (!value) {
    return (
      <p className="empty appear-late" role="status">
        Drawing…
      </p>
    );
  }
  return (
    <div className="stack">
      <div className="picture" data-fitted={fitted} tabIndex={0}>
        <img ref={image} alt={alt} />
      </div>
      <div className="row end">
        <button className="button quiet small" onClick={() => setFitted(!fitted)}>
          {fitted ? <ZoomIn /> : <ZoomOut />} {fitted ? "Actual size" : "Fit"}
        </button>
        <a ref={link} className="button quiet small" download={fileName}>
          <Download /> Save the picture
        </a>
      </div>
    </div>
  );
}
