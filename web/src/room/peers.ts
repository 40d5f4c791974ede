import type { GetInfoResponse, Presence } from "../api/types";

/** Each is dark enough to carry white text. */
const PALETTE = [
  { name: "Violet", colour: "#6f4bb8" },
  { name: "Teal", colour: "#0f766e" },
  { name: "Rose", colour: "#b8326a" },
  { name: "Olive", colour: "#5f6f14" },
  { name: "Copper", colour: "#a8500f" },
  { name: "Indigo", colour: "#4349b5" },
] as const;

function swatch({ clientId }: Presence) {
  const sum = new TextEncoder().encode(clientId).reduce((total, byte) => total + byte, 0);
  return PALETTE[sum % PALETTE.length] ?? PALETTE[0];
}

export function peerColour(peer: Presence): string {
  return swatch(peer).colour;
}

/** Without sign-in everyone is the same user, so they are told apart by colour. */
export function peerName(peer: Presence, { signIn, user }: GetInfoResponse): string {
  if (!signIn) return `${swatch(peer).name} guest`;
  return peer.user === user ? "You, in another tab" : peer.user;
}
