import { resumeAdoption } from "../../alternatives/state/adoption";
import { SubjectKind } from "../../api/types";
import { CanvasModel } from "../../canvas/state/CanvasModel";
import { CommentsModel } from "../../comments/state/CommentsModel";
import { findSubject } from "../../comments/state/subjects";
import { CodingAgentModel } from "../../conversation/state/CodingAgentModel";
import { ConversationModel } from "../../conversation/state/ConversationModel";
import { PreviewModel } from "../../conversation/state/PreviewModel";
import { reveal } from "../../document/reveal";
import { DocumentModel } from "../../document/state/DocumentModel";
import type { Target } from "../../find/targets";
import { Importer } from "../../import/state/Importer";
import { notices } from "../../lib/notices";
import { PresentModel } from "../../present/state/PresentModel";
import { ReviewModel } from "../../review/state/ReviewModel";
import { idsOf } from "../../views/state/picture";
import { isWhole } from "../../views/state/spec";
import { ViewModel } from "../../views/state/ViewModel";
import { pageAddress } from "./address";
import { mayEdit } from "./diagram";
import { LiveModel } from "./LiveModel";
import { outboxes } from "./outbox/outboxes";
import { PanesModel } from "./PanesModel";
import { PresenceModel } from "./PresenceModel";
import { RoomModel } from "./RoomModel";
import { UpdateModel } from "./UpdateModel";

/** Everything that a tab knows about one room, wired together. */
export class Workspace {
  readonly room: RoomModel;
  readonly views: ViewModel;
  readonly present: PresentModel;
  readonly canvas: CanvasModel;
  readonly doc: DocumentModel;
  readonly conversation: ConversationModel;
  readonly codingAgent: CodingAgentModel;
  readonly preview: PreviewModel;
  readonly review: ReviewModel;
  readonly comments: CommentsModel;
  readonly updates: UpdateModel;
  readonly importer: Importer;
  readonly presence: PresenceModel;
  readonly live: LiveModel;
  readonly panes = new PanesModel();

  constructor(roomId: string) {
    this.room = new RoomModel(roomId, outboxes.of(roomId));
    this.presence = new PresenceModel(roomId);
    this.views = new ViewModel(this.room, pageAddress());
    this.present = new PresentModel(this.room, this.views.pictures);
    this.canvas = new CanvasModel(this.room, this.views, (ids) => this.presence.select(ids));
    this.doc = new DocumentModel(this.room);
    this.conversation = new ConversationModel(roomId, (changeId) => this.room.remember(changeId));
    this.codingAgent = new CodingAgentModel(this.conversation);
    this.preview = new PreviewModel(this.room, this.conversation);
    this.review = new ReviewModel(this.room);
    this.comments = new CommentsModel(roomId, this.room.outbox);
    this.updates = new UpdateModel(this.room, () => this.canvas.fit());
    this.importer = new Importer(this.room, this.updates);
    this.live = new LiveModel(this.room, this.conversation, this.presence, this.codingAgent, this.comments);
  }

  /** Shows what happens if a component or a group fails, with nothing in the way. Without an id, stops. */
  suppose(failed: string | undefined): void {
    this.review.suppose(failed);
    if (!failed) return;
    this.canvas.select([]);
    this.doc.select(undefined);
    this.panes.bringForward("canvas");
  }

  /** Shows something that was looked up by name. */
  goTo({ id, type }: Pick<Target, "id" | "type">): void {
    const { room, past } = this.room.state;
    const saved = (past ?? room)?.views.find((view) => view.id === id);
    this.clearHighlights();
    this.panes.bringForward("canvas");
    this.panes.showViews(false);
    if (saved) this.views.open(saved);
    else if (type === "flow") this.views.focus({ case: "flow", id });
    else {
      this.views.uncover(id);
      this.canvas.reveal(id);
    }
  }

  /** Opens the threads on a part of the room, or with no id all of them. */
  discuss(id: string, writing: boolean): void {
    this.comments.show(id, writing);
    this.panes.bringForward("comments");
  }

  /** Shows what a thread is about. */
  showPart(id: string): void {
    const kind = findSubject(this.room.state.predicted, id)?.kind;
    if (kind === SubjectKind.COMPONENT || kind === SubjectKind.GROUP || kind === SubjectKind.LINK) {
      this.goTo({ id, type: "component" });
      return;
    }
    this.panes.bringForward("document");
    this.doc.select(kind === SubjectKind.SECTION ? undefined : id);
    requestAnimationFrame(() => reveal(id));
  }

  /** A preview is drawn where it will be stored, which a view does not show. */
  private leaveViewFor(what: string): void {
    if (isWhole(this.views.state.spec)) return;
    this.views.showAll();
    notices.tell(`The whole room is on show, to preview ${what}. The browser’s Back returns to your view.`);
  }

  /** Only an editor has a conversation, which is `loaded` or not. Returns the function that stops following. */
  private followRole(loaded: boolean): () => void {
    let stopCodingAgent: (() => void) | undefined;
    const follow = () => {
      const editor = mayEdit(this.room.state.room);
      if (editor && !loaded) void this.conversation.load();
      loaded = editor;
      if (editor) stopCodingAgent ??= this.codingAgent.follow();
      else if (stopCodingAgent) {
        stopCodingAgent();
        stopCodingAgent = undefined;
        this.updates.cancel();
      }
    };
    follow();
    const unsubscribe = this.room.store.subscribe(follow);
    return () => {
      unsubscribe();
      stopCodingAgent?.();
    };
  }

  /** Ends every highlight, and any supposed failure. */
  clearHighlights(): void {
    this.doc.select(undefined);
    this.review.choose(undefined);
    this.review.suppose(undefined);
  }

  /** Loads the room and keeps it current until `closed` aborts. */
  async open(closed: AbortSignal): Promise<void> {
    const { room, conversation, preview, review, live, views, canvas } = this;
    // From the start, or a link to a view would show the whole room first.
    closed.addEventListener("abort", views.follow());
    window.addEventListener("popstate", () => views.sync(), { signal: closed });
    closed.addEventListener("abort", room.follow());
    await room.refresh();
    if (room.state.failure) return;
    const editor = mayEdit(room.state.room);
    if (editor) await conversation.load();
    if (closed.aborted) return;

    // A hidden tab gives its connection back, and catches up when it is shown again.
    const listenIfVisible = () => (document.hidden ? live.disconnect() : live.connect());
    const stops = [
      this.followRole(editor),
      preview.follow(),
      review.follow(),
      this.comments.follow(),
      this.updates.follow(),
      this.present.follow(),
      // What a view leaves out is not deleted or edited unseen.
      views.store.subscribe(({ picture }, before) => {
        if (picture?.key === before.picture?.key) return;
        const shown = idsOf(picture?.diagram ?? room.state.past ?? room.state.diagram);
        canvas.select([...canvas.state.selection].filter((id) => shown.has(id)));
      }),
      this.updates.store.subscribe((now, before) => {
        if (!now.update || before.update) return;
        this.clearHighlights();
        this.canvas.select([]);
        this.panes.bringForward("canvas");
        room.viewLatest();
        this.leaveViewFor("the update");
      }),
      live.store.subscribe(({ offline }, before) => {
        if (offline) return;
        if (before.offline) room.outbox.retryNow();
        void room.history.fill();
        preview.retry();
        review.retry();
        views.retry();
      }),
      // The list is whole again the next time, unless a comment on the one part is half written.
      this.panes.store.subscribe((now, before) => {
        if (before.aside === "comments" && now.aside !== "comments") this.comments.leave();
      }),
      // The canvas highlights one thing at a time.
      review.store.subscribe((now, before) => {
        if (now.chosen && now.chosen !== before.chosen) this.doc.select(undefined);
      }),
      this.doc.store.subscribe((now, before) => {
        if (now.selected && now.selected !== before.selected) review.choose(undefined);
      }),
      // A highlight would dim what a new plan changes.
      conversation.store.subscribe((now, before) => {
        const planId = now.session?.undrawnPlan?.id;
        if (!planId || planId === before.session?.undrawnPlan?.id) return;
        this.clearHighlights();
        this.panes.showViews(false);
        this.leaveViewFor("the plan");
      }),
      conversation.store.subscribe((now, before) => {
        if (now.session?.id !== before.session?.id) listenIfVisible();
      }),
      () => live.disconnect(),
    ];
    const until = { signal: closed };
    document.addEventListener("visibilitychange", listenIfVisible, until);
    window.addEventListener("online", listenIfVisible, until);
    window.addEventListener("focus", () => live.prefer(), until);
    window.addEventListener(
      "beforeunload",
      (event) => {
        room.finishDeferred();
        if (room.outbox.atRisk) event.preventDefault();
      },
      until,
    );
    closed.addEventListener("abort", () => stops.forEach((stop) => stop()));
    listenIfVisible();
    await resumeAdoption(room, this.updates, closed);
  }
}
