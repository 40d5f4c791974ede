/** Where the room's dialogs and its header keep what is typed. With an empty last part, a place is a prefix of its kind. */
export const dialogPlaces = {
  roomTitle: (roomId: string) => `${roomId}/title`,
  copyTitle: (roomId: string) => `${roomId}/alternative`,
  viewTitle: (roomId: string, name: string) => `${roomId}/view/${name}`,
  acceptance: (roomId: string, finding: string) => `${roomId}/accept/${finding}`,
  verdict: (roomId: string, verdict: "adopt" | "reject", otherId: string) =>
    `${roomId}/${verdict}/${otherId}`,
};
