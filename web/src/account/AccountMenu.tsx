import { UserRound } from "lucide-react";
import { credentials } from "../api/credentials";
import { useModel } from "../lib/model";
import { Menu, type MenuItem } from "../ui/Menu";
import { useInfo } from "./context";
import { useName, usePerson } from "./people";

/** Sign out, unless it is a proxy that signs the user in. */
export function useSignOut(): MenuItem[] {
  const { signIn } = useInfo();
  const hasToken = useModel(credentials, (state) => state.signIn !== "");
  return signIn && hasToken ? [{ label: "Sign out", run: () => void credentials.signOut() }] : [];
}

/** Who is signed in. */
export function AccountMenu() {
  const { signIn, user } = useInfo();
  const [name, email] = [useName(user), usePerson(user)?.email];
  const items = useSignOut();
  if (!signIn) return null;
  if (items.length === 0) return <span className="muted">{name}</span>;
  return <Menu icon={UserRound} label={name} note={email === name ? undefined : email} items={items} />;
}
