import { Model, useModel } from "../../lib/model";
import { notices } from "../../lib/notices";
import { look } from "../look";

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

/** A mask on a plain box, because a browser lays out every `svg` again on each zoom. */
function maskOf({ path, colours, outline = 0 }: Icon): string {
  const [fill, line] = colours ? ["#000", outline] : ["none", look.icon.strokeWidth];
  const paint = `fill="${fill}" stroke="#000" stroke-width="${line}" stroke-linecap="round" stroke-linejoin="round"`;
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 24 24"><path d="${path}" ${paint}/></svg>`;
  return `url("data:image/svg+xml,${encodeURIComponent(svg)}")`;
}

/** A technology's mark in its brand's colour, or a kind's glyph in the colour of the text. */
export function NodeIcon({ name, size }: { name: string; size: number }) {
  const icon = useModel(icons, (all) => all[name]);
  const brand = icon?.colours && `light-dark(${icon.colours.light}, ${icon.colours.dark})`;
  const paint = icon && { maskImage: maskOf(icon), background: brand ?? "currentColor" };
  return <span className="node-icon" data-icon={name} style={{ width: size, height: size, ...paint }} />;
}
