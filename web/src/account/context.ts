import { createContext, use } from "react";
import type { GetInfoResponse } from "../api/types";

export const InfoContext = createContext<GetInfoResponse | null>(null);

/** Who the user is, and which designer the server uses. */
export function useInfo(): GetInfoResponse {
  const info = use(InfoContext);
  if (!info) throw new Error("the server has not been asked yet");
  return info;
}
