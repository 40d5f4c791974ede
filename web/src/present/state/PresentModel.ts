import type { Room } from "../../api/types";
import { Model } from "../../lib/model";
import type { RoomModel } from "../../room/state/RoomModel";
import type { Picture } from "../../views/state/picture";
import type { PictureCache } from "../../views/state/PictureCache";
import { isWhole, keyOf } from "../../views/state/spec";
import { deck, OPENING, type Slide } from "./deck";

/** A slide with what is needed to draw it. Without a picture, it shows the room as it is stored. */
export interface Shown {
  slide: Slide;
  room: Room;
  picture?: Picture;
  failure?: unknown;
}

interface PresentState {
  /** Empty while nothing is presented. */
  slides: Slide[];
  index: number;
  /** It follows `index` once that slide can be drawn, so that the screen is never blank in between. */
  shown?: Shown;
}

/** How many of the following views are fetched before they are needed. */
const AHEAD = 2;

/** A presentation of the room, which stays live as the room changes. */
export class PresentModel extends Model<PresentState> {
  private turn = 0;
  /** The opening slide's picture, which orders the groups that follow it. */
  private overview?: Picture;

  constructor(
    private readonly room: RoomModel,
    private readonly pictures: PictureCache,
  ) {
    super({ slides: [], index: 0 });
  }

  private get source(): Room | undefined {
    return this.room.state.past ?? this.room.state.room;
  }

  /** Returns the function that stops following. */
  follow(): () => void {
    return this.room.store.subscribe((now, before) => {
      const slide = this.state.slides[this.state.index];
      if (slide && now.room !== before.room) this.rebuild([slide.id, slide.chapter]);
    });
  }

  start(): void {
    if (this.source?.nodes.length) this.rebuild([]);
  }

  stop(): void {
    this.turn++;
    this.set({ slides: [], index: 0, shown: undefined });
  }

  /** An index past either end goes to that end. */
  goTo(index: number): void {
    this.set({ index: Math.max(0, Math.min(index, this.state.slides.length - 1)) });
    void this.load();
  }

  step(by: 1 | -1): void {
    this.goTo(this.state.index + by);
  }

  /** Goes to the first of the slides `ids` that is still there, or else stays at the same place. */
  private rebuild(ids: string[]): void {
    const slides = this.source ? deck(this.source, this.overview?.diagram) : [];
    const kept = ids.map((id) => slides.findIndex((slide) => slide.id === id)).find((index) => index >= 0);
    this.set({ slides });
    this.goTo(kept ?? this.state.index);
  }

  private async load(): Promise<void> {
    const { slides, index } = this.state;
    const [slide, room, turn] = [slides[index], this.source, ++this.turn];
    if (!slide || !room) return;
    const draw = async ({ spec }: Slide): Promise<Partial<Shown>> => {
      try {
        return isWhole(spec) ? {} : { picture: await this.pictures.get(spec, room.version) };
      } catch (failure) {
        return { failure };
      }
    };
    const drawn = await draw(slide);
    if (turn !== this.turn) return;
    if (slide.id === OPENING && drawn.picture && drawn.picture !== this.overview) {
      this.overview = drawn.picture;
      this.rebuild([OPENING]);
      return;
    }
    this.set({ shown: { slide, room, ...drawn } });

    const ahead = slides.slice(index).filter(({ spec, step }) => !step && keyOf(spec) !== keyOf(slide.spec));
    const behind = slides.slice(0, index).slice(-1);
    for (const other of [...ahead.slice(0, AHEAD), ...behind]) {
      if (turn === this.turn) await draw(other);
    }
  }
}
