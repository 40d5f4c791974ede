// Writes icons.json and LICENSE from choices.json. Run `npm run generate` in this folder.
import { readFileSync, writeFileSync } from "node:fs";

/** Besides Simple Icons' own CC0. None restricts use or passes its terms on to a diagram. */
const LICENCES = ["CC0-1.0", "MIT", "BSD-3-Clause", "Apache-2.0", "CC-BY-3.0", "CC-BY-4.0"];
/** WCAG asks 3 to 1 of graphics. Thin lines need more on a dark fill. */
const CONTRAST = { light: 3, dark: 5.5 };

const read = (path) => readFileSync(new URL(path, import.meta.url), "utf8");
const write = (path, text) => writeFileSync(new URL(path, import.meta.url), text);
const [choices, look, manifest, brands, lucide] = [
  "choices.json",
  "../../diagram/look.json",
  "package.json",
  "node_modules/simple-icons/data/simple-icons.json",
  "node_modules/lucide-static/icon-nodes.json",
].map((path) => JSON.parse(read(path)));

const channels = (hex) => hex.match(/\w\w/g).map((pair) => parseInt(pair, 16));
const toHex = (rgb) => `#${rgb.map((value) => value.toString(16).padStart(2, "0")).join("")}`;

function luminance(rgb) {
  const linear = (value) => (value <= 0.04045 ? value / 12.92 : ((value + 0.055) / 1.055) ** 2.4);
  const [red, green, blue] = rgb.map((value) => linear(value / 255));
  return 0.2126 * red + 0.7152 * green + 0.0722 * blue;
}

function contrast(...colours) {
  const [darker, lighter] = colours.map(luminance).sort((a, b) => a - b);
  return (lighter + 0.05) / (darker + 0.05);
}

/** A brand's colour, darkened or lightened just enough to stand out from every role's fill. */
function legible(hex, theme) {
  const { roles, ink } = theme === "dark" ? look.dark : look;
  const fills = Object.values(roles).map(({ fill }) => channels(fill));
  const standsOut = (rgb) => fills.every((fill) => contrast(rgb, fill) >= CONTRAST[theme]);
  let rgb = channels(hex);
  if (Math.max(...rgb) - Math.min(...rgb) < 32 && !standsOut(rgb)) return ink;
  // Scaling keeps the hue; the added constant lets a pure blue get light enough.
  const step = (value) =>
    theme === "dark" ? Math.min(255, Math.ceil(value * 1.03 + 1)) : Math.floor(value * 0.98);
  while (!standsOut(rgb)) rgb = rgb.map(step);
  return toHex(rgb);
}

function brand(slug) {
  const found = brands.find((it) => it.slug === slug);
  if (!found) throw new Error(`Simple Icons has no ${slug}`);
  const licence = found.license?.type ?? "CC0-1.0";
  if (!LICENCES.includes(licence)) throw new Error(`${slug} is under ${licence}, which is not allowed`);
  return { ...found, licence };
}

function mark({ slug, hex }) {
  const path = /<path d="([^"]+)"/.exec(read(`node_modules/simple-icons/icons/${slug}.svg`))[1];
  const outline = choices.thinMarks.includes(slug) ? 0.35 : undefined;
  return { colours: { light: legible(hex, "light"), dark: legible(hex, "dark") }, outline, path };
}

/** One element of a Lucide icon, as path data that can follow any other. */
function pathData([element, { d, ...attributes }]) {
  const numbers = Object.entries(attributes).map(([name, value]) => [name, Number(value)]);
  const { x = 0, y = 0, width, height, cx, cy, r = 0, rx = r, ry = rx } = Object.fromEntries(numbers);
  const arc = (dx, dy) => `a${rx} ${ry} 0 0 1 ${dx} ${dy}`;
  const [across, down] = [width - 2 * rx, height - 2 * ry];
  switch (element) {
    case "path":
      return d.startsWith("m") ? `M0 0${d}` : d;
    case "circle":
    case "ellipse":
      return `M${cx - rx} ${cy}${arc(2 * rx, 0)}${arc(-2 * rx, 0)}z`;
    case "rect":
      return `M${x + rx} ${y}h${across}${arc(rx, ry)}v${down}${arc(-rx, ry)}h${-across}${arc(-rx, -ry)}v${-down}${arc(rx, -ry)}z`;
    default:
      throw new Error(`a Lucide <${element}> cannot be turned into a path`);
  }
}

const chosen = [...new Set(Object.values(choices.marks))].sort().map(brand);
const icons = [
  ...Object.entries(choices.glyphs).map(([kind, name]) => [
    kind,
    { path: lucide[name].map(pathData).join("") },
  ]),
  ...chosen.map((it) => [it.slug, mark(it)]),
];
const rows = icons.map(([name, icon]) => `  "${name}": ${JSON.stringify(icon)}`);
write("icons.json", `{\n${rows.join(",\n")}\n}\n`);

const credits = chosen
  .filter(({ licence }) => licence !== "CC0-1.0")
  .map(({ title, licence, source }) => `- ${title}: https://spdx.org/licenses/${licence}, from ${source}`);
write(
  "LICENSE",
  `Charrette's icons

The marks of technologies are trademarks of their owners. They only say which technology a
component uses. Their owners do not endorse Charrette, and no licence here grants a right to a
trademark.

The marks are from Simple Icons ${manifest.devDependencies["simple-icons"]} (https://simpleicons.org), under CC0 1.0, and are drawn in
one colour, which may be made lighter or darker, or a little bolder. These have a licence of their own:

${credits.join("\n")}

The glyphs of kinds are from Lucide ${manifest.devDependencies["lucide-static"]} (https://lucide.dev), each joined into one path:

${read("node_modules/lucide-static/LICENSE")}`,
);
