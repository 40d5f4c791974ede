import { viewRoom } from "../../api/rooms";
import { type Picture, toPicture } from "./picture";
import { keyOf, type Spec, toQuery } from "./spec";

const MOST_KEPT = 24;

/** A room's views, each fetched once for a version. Failures are not kept. */
export class PictureCache {
  /** The least recently used first. */
  private readonly kept = new Map<string, Promise<Picture>>();

  constructor(private readonly roomId: string) {}

  get(spec: Spec, version: bigint): Promise<Picture> {
    const key = `${version} ${keyOf(spec)}`;
    const picture = this.kept.get(key) ?? this.fetch(key, spec, version);
    this.kept.delete(key);
    this.kept.set(key, picture);
    for (const stale of [...this.kept.keys()].slice(0, -MOST_KEPT)) this.kept.delete(stale);
    return picture;
  }

  private async fetch(key: string, spec: Spec, version: bigint): Promise<Picture> {
    try {
      return toPicture(keyOf(spec), await viewRoom(this.roomId, { ...toQuery(spec), version }));
    } catch (error) {
      this.kept.delete(key);
      throw error;
    }
  }
}
