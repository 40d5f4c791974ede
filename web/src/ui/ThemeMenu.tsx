import { Moon, Sun } from "lucide-react";
import { useModel } from "../lib/model";
import { themes, useTheme } from "../lib/theme";
import { Menu, type MenuItem } from "./Menu";

const CHOICES = [
  ["system", "System"],
  ["light", "Light"],
  ["dark", "Dark"],
] as const;

export function useThemeItems(): MenuItem[] {
  const chosen = useModel(themes, (state) => state.choice);
  return CHOICES.map(([choice, label]) => ({
    label,
    checked: choice === chosen,
    run: () => themes.choose(choice),
  }));
}

export function ThemeMenu() {
  const items = useThemeItems();
  return <Menu icon={useTheme() === "dark" ? Moon : Sun} label="Theme" compact items={items} />;
}
