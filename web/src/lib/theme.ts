import { Model, useModel } from "./model";
import { stored } from "./storage";

export type Theme = "light" | "dark";
export type ThemeChoice = Theme | "system";

/** `public/theme.js` reads it too. */
const saved = stored("localStorage", "theme");
const systemIsDark = matchMedia("(prefers-color-scheme: dark)");

function savedChoice(): ThemeChoice {
  const choice = saved.get();
  return choice === "light" || choice === "dark" ? choice : "system";
}

const systemTheme = (): Theme => (systemIsDark.matches ? "dark" : "light");

/** Which theme the user wants. The style sheets follow `data-theme` on the root element. */
class ThemeModel extends Model<{ choice: ThemeChoice; system: Theme }> {
  constructor() {
    super({ choice: savedChoice(), system: systemTheme() });
    systemIsDark.addEventListener("change", () => this.set({ system: systemTheme() }));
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

/** The theme on show, for images, which cannot follow the style sheets. */
export function useTheme(): Theme {
  return useModel(themes, ({ choice, system }) => (choice === "system" ? system : choice));
}
