/** A key press as `[Mod+][Alt+][Shift+]Key`, where Mod is Ctrl or ⌘. */
export function chord({ ctrlKey, metaKey, altKey, shiftKey, key, code }: KeyboardEvent): string {
  // With Option, a Mac's letter keys type other signs.
  const name = altKey && !/^[a-z]$/i.test(key) && code.startsWith("Key") ? code.slice(3) : key;
  const held = [(ctrlKey || metaKey) && "Mod", altKey && "Alt", shiftKey && "Shift"].filter(Boolean);
  return [...held, name.length === 1 ? name.toUpperCase() : name].join("+");
}

const ARROWS: Record<string, string> = { Left: "←", Right: "→", Up: "↑", Down: "↓" };

/** A command's key as the user's keyboard names it. */
export function keyName({ keys }: { keys: [string, ...string[]] }): string {
  return keys[0]
    .replace("Mod", isApple() ? "⌘" : "Ctrl")
    .replace("Alt", isApple() ? "⌥" : "Alt")
    .replace(/Arrow(\w+)/, (_, way: string) => ARROWS[way] ?? way);
}

export function isApple(): boolean {
  return /Mac|iPhone|iPad/.test(navigator.userAgent);
}
