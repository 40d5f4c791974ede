import { Moon, Sun } from "lucide-react";
import { useModel } from "../lib/model";
import { themes, useTheme } from "../lib/theme";
import { Menu } from "./Menu";

const CHOICES = [
  ["system", "System"],
  ["light", "Light"],
  ["dark", "Dark"],
] as const;

export function ThemeMenu() {
  const chosen = useModel(themes, (state) => state.choice);
  const items = CHOICES.map(([choice, label]) => ({
    label,
    checked: choice === chosen,
    run: () => themes.choose(choice),
  }));
  return <Menu icon={useTheme() === "dark" ? Moon : Sun} label="Theme" compact items={items} />;
}
