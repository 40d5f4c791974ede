/** A string that outlives a reload. Where the browser forbids storage, it lasts as long as this object. */
export function stored(area: "localStorage" | "sessionStorage", name: string) {
  const key = `charrette.${name}`;
  let fallback = "";
  return {
    get(): string {
      try {
        return window[area].getItem(key) ?? fallback;
      } catch {
        return fallback;
      }
    },
    set(value: string): void {
      try {
        if (value) window[area].setItem(key, value);
        else window[area].removeItem(key);
      } catch {
        fallback = value;
      }
    },
  };
}
