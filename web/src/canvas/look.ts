import table from "../../../shared/diagram/look.json";
import { Role, Shape } from "../api/types";
import type { Theme } from "../lib/theme";

/** `light` with each colour that `dark` also has as a CSS `light-dark()` pair. */
function paired<Part>(light: Part, dark: unknown): Part {
  if (typeof light === "string" && typeof dark === "string") return `light-dark(${light}, ${dark})` as Part;
  if (typeof dark !== "object") return light;
  const parts = Object.entries(light as object);
  return Object.fromEntries(
    parts.map(([name, part]) => [name, paired(part, (dark as Record<string, unknown>)[name])]),
  ) as Part;
}

/** The table that the server draws its exports from. Its colours follow the theme. */
export const look = paired(table, table.dark);

const ROLES = {
  [Role.UNSPECIFIED]: look.roles.ROLE_COMPUTE,
  [Role.ENTRY]: look.roles.ROLE_ENTRY,
  [Role.COMPUTE]: look.roles.ROLE_COMPUTE,
  [Role.MESSAGING]: look.roles.ROLE_MESSAGING,
  [Role.DATA]: look.roles.ROLE_DATA,
  [Role.OUTPUT]: look.roles.ROLE_OUTPUT,
};

const SHAPES = {
  [Shape.UNSPECIFIED]: look.shapes.SHAPE_RECTANGLE,
  [Shape.RECTANGLE]: look.shapes.SHAPE_RECTANGLE,
  [Shape.PILL]: look.shapes.SHAPE_PILL,
  [Shape.CYLINDER]: look.shapes.SHAPE_CYLINDER,
  [Shape.HEXAGON]: look.shapes.SHAPE_HEXAGON,
  [Shape.DIAMOND]: look.shapes.SHAPE_DIAMOND,
  [Shape.CIRCLE]: look.shapes.SHAPE_CIRCLE,
  [Shape.TEXT]: look.shapes.SHAPE_TEXT,
};

export type TextStyle = typeof look.text.label;

/** A role from a newer server is drawn as compute. */
export function roleLook(role: Role) {
  return ROLES[role in ROLES ? role : Role.UNSPECIFIED];
}

/** As a plain colour, for an image, which cannot follow the page's theme. */
export function kickerInk(role: Role, theme: Theme): string {
  const { roles } = theme === "dark" ? table.dark : table;
  return (Object.entries(roles).find(([name]) => name === `ROLE_${Role[role]}`)?.[1] ?? roles.ROLE_COMPUTE)
    .kickerInk;
}

/** A shape from a newer server is drawn as a rectangle. */
export function shapeLook(shape: Shape) {
  return SHAPES[shape in SHAPES ? shape : Shape.UNSPECIFIED];
}

/** The shape that a role has unless another is chosen. */
export function usualShape(role: Role): Shape {
  return Shape[roleLook(role).shape.replace("SHAPE_", "") as keyof typeof Shape];
}

/** A text style of the table, as CSS. */
export function textCss({ size, weight, lineHeight, letterSpacing, uppercase }: TextStyle, scale = 1) {
  return {
    fontSize: size * scale,
    fontWeight: weight,
    lineHeight: `${lineHeight * scale}px`,
    letterSpacing: letterSpacing * scale,
    textTransform: uppercase ? "uppercase" : "none",
  } as const;
}

/** The part of the table that the style sheets need. */
export const lookVariables = {
  "--paper": look.paper,
  "--ink": look.ink,
  "--sans": look.fontFamily,
  "--node-stroke": `${look.node.strokeWidth}px`,
  "--lid": `light-dark(rgb(255 255 255 / ${table.node.lidOpacity}), rgb(255 255 255 / ${table.dark.node.lidOpacity}))`,
  "--edge": look.edge.stroke,
  "--edge-label": look.edge.labelInk,
};
