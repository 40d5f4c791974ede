import { hasCode, isTransient } from "../../api/http";
import { getPreview } from "../../api/sessions";
import type { Preview } from "../../api/types";
import { backoff } from "../../lib/async";
import { Model } from "../../lib/model";
import { mayEdit } from "../../room/state/diagram";
import type { RoomModel } from "../../room/state/RoomModel";
import { type ConversationModel, isBusy } from "./ConversationModel";
import { drawInput } from "./thread";

interface PreviewState {
  preview?: Preview;
  /** Why the waiting plan has no preview. */
  failure?: unknown;
  /** The user has put it aside to see the room as it is. */
  hidden: boolean;
}

/** An outage is retried for as long as it lasts, and a fault in the server this often. */
const FAULT_RETRIES = 3;

/** Where the undrawn plan would land, kept in step with the plan and with the room. */
export class PreviewModel extends Model<PreviewState> {
  /** The plan and room version last asked about. */
  private asked = "";
  private fetching = false;
  private following = false;
  private failures = 0;
  private retrying?: ReturnType<typeof setTimeout>;

  constructor(
    private readonly room: RoomModel,
    private readonly conversation: ConversationModel,
  ) {
    super({ hidden: false });
  }

  /** Returns the function that stops following. */
  follow(): () => void {
    const sync = () => void this.sync();
    const stops = [this.room.store.subscribe(sync), this.conversation.store.subscribe(sync)];
    sync();
    this.following = true;
    return () => {
      this.following = false;
      clearTimeout(this.retrying);
      stops.forEach((stop) => stop());
    };
  }

  toggle(): void {
    this.set({ hidden: !this.state.hidden });
  }

  /** Draws exactly what is previewed. If the server refuses, the plan is previewed again and waits. */
  async draw(): Promise<void> {
    const { preview } = this.state;
    if (!preview || (await this.conversation.send(drawInput(preview)))) return;
    // The stream has not delivered what the server knows, or the preview would have followed it.
    await this.room.refresh();
    this.set({ hidden: false });
    await this.reload();
  }

  reload(): Promise<void> {
    this.asked = "";
    return this.sync();
  }

  retry(): void {
    if (this.state.failure !== undefined) void this.reload();
  }

  /** The change that draws a plan may arrive before the message that says so. A viewer cannot draw one. */
  private get planId(): string | undefined {
    if (!mayEdit(this.room.state.room)) return undefined;
    const id = this.conversation.state.session?.undrawnPlan?.id;
    return this.room.history.state.entries.some((entry) => entry.planId === id) ? undefined : id;
  }

  private async sync(): Promise<void> {
    const { planId } = this;
    const { session } = this.conversation.state;
    if (this.state.preview && this.state.preview.planId !== planId)
      this.set({ preview: undefined, hidden: false });
    if (!planId) this.asked = "";
    if (!planId && this.state.failure !== undefined) this.set({ failure: undefined });

    const wanted = `${planId ?? ""}@${this.room.state.room?.version ?? 0n}`;
    if (!session || !planId || wanted === this.asked || this.fetching || isBusy(this.conversation.state))
      return;
    this.asked = wanted;
    this.fetching = true;
    clearTimeout(this.retrying);
    try {
      const preview = await getPreview(session.id);
      this.failures = 0;
      this.set({ preview: preview.planId === this.planId ? preview : undefined, failure: undefined });
    } catch (failure) {
      this.set({ preview: undefined, failure: planId === this.planId ? failure : undefined });
      const mayPass = isTransient(failure) || (hasCode(failure, "INTERNAL") && this.failures < FAULT_RETRIES);
      if (mayPass && this.following) this.retrying = setTimeout(() => this.retry(), backoff(this.failures++));
    }
    this.fetching = false;
    await this.sync();
  }
}
