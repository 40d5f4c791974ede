import { Model, useModel } from "./model";
import { stored } from "./storage";
import { useMedia } from "./useMedia";

export type Theme = "light" | "dark";
export type ThemeChoice = Theme | "system";

/** `public/theme.js` reads it too. */
const saved = stored("localStorage", "theme");

function savedChoice(): ThemeChoice {
  const choice = saved.get();
  return choice === "light" || choice === "dark" ? choice : "system";
}

/** Which theme the user wants. The style sheets follow `data-theme` on the root element. */
class ThemeModel extends Model<{ choice: ThemeChoice }> {
  constructor() {
    super({ choice: savedChoice() });
    // Another tab may have chosen.
    addEventListener("storage", () => this.show(savedChoice()));
  }

  choose(choice: ThemeChoice): void {
    saved.set(choice === "system" ? "" : choice);
    this.show(choice);
  }

  private show(choice: ThemeChoice): void {
    document.documentElement.dataset.theme = choice;
    this.set({ choice });
  }
}

export const themes = new ThemeModel();

/** The theme on show, for the pictures that the server draws. */
export function useTheme(): Theme {
  const choice = useModel(themes, (state) => state.choice);
  const system = useMedia("(prefers-color-scheme: dark)") ? "dark" : "light";
  return choice === "system" ? system : choice;
}
