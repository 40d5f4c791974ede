import { useCallback, useEffect, useState } from "react";

interface Loaded<T> {
  value?: T;
  error?: unknown;
}

/** Runs `load`, which must be a stable function. The last value stays in view while it reloads. */
export function useLoad<T>(load: () => Promise<T>): Loaded<T> & { reload: () => void } {
  const [loaded, setLoaded] = useState<Loaded<T>>({});
  const [attempt, setAttempt] = useState(0);
  useEffect(() => {
    let wanted = true;
    load().then(
      (value) => {
        if (wanted) setLoaded({ value });
      },
      (error: unknown) => {
        if (wanted) setLoaded({ error });
      },
    );
    return () => {
      wanted = false;
    };
  }, [load, attempt]);
  return { ...loaded, reload: useCallback(() => setAttempt((previous) => previous + 1), []) };
}
