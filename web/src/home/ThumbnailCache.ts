const MOST_KEPT = 200;
/** The browser's other connections stay free for what the user does next. */
const MOST_AT_ONCE = 2;

/** The addresses of pictures, each fetched once and a few at a time. The least recently shown are dropped. */
export class ThumbnailCache {
  private readonly urls = new Map<string, string>();
  private readonly waiting: (() => void)[] = [];
  private fetching = 0;

  peek(key: string): string | undefined {
    return this.urls.get(key);
  }

  /** Resolves to nothing if `unwanted` aborts before its turn, as when it has scrolled out of view. */
  async get(key: string, load: () => Promise<Blob>, unwanted: AbortSignal): Promise<string | undefined> {
    if (!this.urls.has(key)) await this.inTurn(() => this.fetch(key, load, unwanted));
    const url = this.urls.get(key);
    if (url && this.urls.delete(key)) this.urls.set(key, url);
    return url;
  }

  private async fetch(key: string, load: () => Promise<Blob>, unwanted: AbortSignal): Promise<void> {
    if (unwanted.aborted || this.urls.has(key)) return;
    const image = await load();
    if (!this.urls.has(key)) this.urls.set(key, URL.createObjectURL(image));
    for (const [oldest, url] of [...this.urls].slice(0, -MOST_KEPT)) {
      this.urls.delete(oldest);
      URL.revokeObjectURL(url);
    }
  }

  private async inTurn(task: () => Promise<void>): Promise<void> {
    if (this.fetching < MOST_AT_ONCE) this.fetching++;
    else await new Promise<void>((start) => this.waiting.push(start));
    try {
      await task();
    } finally {
      const next = this.waiting.shift();
      if (next) next();
      else this.fetching--;
    }
  }
}
