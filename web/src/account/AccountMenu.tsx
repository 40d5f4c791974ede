import { UserRound } from "lucide-react";
import { credentials } from "../api/credentials";
import { useModel } from "../lib/model";
import { Menu } from "../ui/Menu";
import { useInfo } from "./context";

/** Who is signed in. Only a token that was typed here can be signed out of. */
export function AccountMenu() {
  const { signIn, user } = useInfo();
  const token = useModel(credentials, (state) => state.token);
  if (!signIn) return null;
  if (!token) return <span className="muted">{user}</span>;
  return (
    <Menu icon={UserRound} label={user} items={[{ label: "Sign out", run: () => credentials.use("") }]} />
  );
}
