import { useInfo } from "../account/context";
import { useName } from "../account/people";
import type { Presence } from "../api/types";

/** Each carries `--on-solid` text in both themes. */
const PALETTE = [
  { name: "Violet", colour: "light-dark(#6f4bb8, #b79df5)" },
  { name: "Teal", colour: "light-dark(#0f766e, #55cfc2)" },
  { name: "Rose", colour: "light-dark(#b8326a, #f58fb8)" },
  { name: "Olive", colour: "light-dark(#5f6f14, #b9cc5e)" },
  { name: "Copper", colour: "light-dark(#a8500f, #f0a468)" },
  { name: "Indigo", colour: "light-dark(#4349b5, #9fa5fa)" },
] as const;

/** A person keeps their colour. With sign-in off, where everyone is `local`, each tab has its own. */
function swatch({ user, clientId }: Presence) {
  const sum = new TextEncoder()
    .encode(user === "local" ? clientId : user)
    .reduce((total, byte) => total + byte, 0);
  return PALETTE[sum % PALETTE.length] ?? PALETTE[0];
}

export function peerColour(peer: Presence): string {
  return swatch(peer).colour;
}

/** Without sign-in everyone is the same user, so they are told apart by colour. */
export function usePeerName(peer: Presence): string {
  const { signIn, user } = useInfo();
  const name = useName(peer.user);
  if (!signIn) return `${swatch(peer).name} guest`;
  return peer.user === user ? "You, in another tab" : name;
}
