/** Where the user was in the room list. It is kept in the browser's history entry, for Back to return to. */
export interface ListPosition {
  query: string;
  /** How many rooms were asked for. */
  wanted: number;
  scrollY: number;
}

export function savedPosition(): ListPosition | undefined {
  return (history.state as { roomList?: ListPosition } | null)?.roomList;
}

export function savePosition(query: string, wanted: number): void {
  history.replaceState({ roomList: { query, wanted, scrollY } satisfies ListPosition }, "");
}
