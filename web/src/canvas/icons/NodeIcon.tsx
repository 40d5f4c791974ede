import type { Role } from "../../api/types";
import { Model, useModel } from "../../lib/model";
import { notices } from "../../lib/notices";
import { useTheme } from "../../lib/theme";
import { kickerInk, look } from "../look";

interface Icon {
  path: string;
  /** Only a mark has them. */
  colours?: { light: string; dark: string };
  /** The width of a line around a mark that would otherwise be too faint. */
  outline?: number;
}

/** The paths are as large as the rest of the canvas, so they come after it. Their places are kept. */
class Icons extends Model<Partial<Record<string, Icon>>> {
  constructor() {
    super({});
    void import("../../../../shared/catalogue/icons/icons.json").then(
      (file) => this.set(file.default),
      (error: unknown) => notices.fail("The icons could not be loaded.", error),
    );
  }
}

const icons = new Icons();

/** A background, since an `svg` is laid out again on each zoom, and a mask is slower to pan. */
function imageOf({ path, colours, outline = 0 }: Icon, colour: string): string {
  const [fill, line] = colours ? [colour, outline] : ["none", look.icon.strokeWidth];
  const paint = `fill="${fill}" stroke="${colour}" stroke-width="${line}" stroke-linecap="round" stroke-linejoin="round"`;
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 24 24"><path d="${path}" ${paint}/></svg>`;
  return `url("data:image/svg+xml,${encodeURIComponent(svg)}")`;
}

/** A technology's mark in its brand's colour, or a kind's glyph in that of the role's kicker. */
export function NodeIcon({ name, size, role }: { name: string; size: number; role: Role }) {
  const icon = useModel(icons, (all) => all[name]);
  const theme = useTheme();
  const backgroundImage = icon && imageOf(icon, icon.colours?.[theme] ?? kickerInk(role, theme));
  return (
    <span className="node-icon" data-icon={name} style={{ width: size, height: size, backgroundImage }} />
  );
}
