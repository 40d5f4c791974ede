import { navigate } from "wouter/use-browser-location";
import type { Address } from "../../views/state/ViewModel";

/** The query of a room's page in the browser. Once the user has left for another page, it reads as empty. */
export function pageAddress(): Address {
  const { pathname } = location;
  return {
    read: () => (location.pathname === pathname ? location.search : ""),
    write: (search, how) => {
      if (location.pathname === pathname) navigate(pathname + search, { replace: how === "replace" });
    },
  };
}
