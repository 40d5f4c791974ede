import { centre, type Rect } from "../../canvas/geometry/rect";

/** Column by column from the left, each from the top. In a picture that runs `down`, row by row. */
export function inReadingOrder<Item extends Rect>(items: Item[], down: boolean): Item[] {
  const [along, across] = down ? (["y", "x"] as const) : (["x", "y"] as const);
  const ranks: [Item, ...Item[]][] = [];
  for (const item of items.toSorted((one, other) => one[along] - other[along])) {
    const rank = ranks.at(-1);
    if (rank && item[along] < centre(rank[0])[along]) rank.push(item);
    else ranks.push([item]);
  }
  return ranks.flatMap((rank) => rank.sort((one, other) => one[across] - other[across]));
}
