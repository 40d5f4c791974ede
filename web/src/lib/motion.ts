const GLIDE_MS = 300;

export const REDUCED_MOTION = "(prefers-reduced-motion: reduce)";

/** How long the view takes to move, which is no time at all for those who ask for less motion. */
export function glideMs(usual = GLIDE_MS): number {
  return matchMedia(REDUCED_MOTION).matches ? 0 : usual;
}
