import type { Change, Op, Room } from "../../api/types";
import { applyEffect, type Effect, effectBetween, inverse } from "./effects";
import type { Write } from "./outbox/write";
import { predict } from "./predict";

/** The undo of anything older shows once the server has made it. */
const EFFECTS_KEPT = 500;

/** Works out what a room will look like once the server has stored the writes that wait. */
export class Forecast {
  /** By the id of a change or a write, oldest first. */
  private readonly effects = new Map<string, Effect>();

  note(change: Change): void {
    this.effects.set(change.id, change);
  }

  of(room: Room, writes: Write[]): Room {
    let shown = room;
    // Edits whose effects are known are predicted in one pass, so a long queue costs little more than a short one.
    const run: Op[][] = [];
    for (const write of writes) {
      if (write.action.kind === "edit" && this.effects.has(write.id)) run.push(write.action.ops);
      else shown = this.after(predictRoom(shown, run.splice(0).flat()), write);
    }
    shown = predictRoom(shown, run.flat());
    for (const id of this.effects.keys()) {
      if (this.effects.size <= EFFECTS_KEPT + writes.length) break;
      this.effects.delete(id);
    }
    return shown;
  }

  private after(room: Room, { id, action }: Write): Room {
    switch (action.kind) {
      case "edit": {
        const edited = predictRoom(room, action.ops);
        // This is done once: later the stream may have brought the edit into `room` itself.
        this.effects.set(id, effectBetween(room, edited));
        return edited;
      }
      case "undo": {
        const undone = this.effects.get(action.target);
        if (!undone) return room;
        const effect = inverse(undone);
        this.effects.set(id, effect);
        return applyEffect(room, effect);
      }
      case "comment":
      case "revise comment":
        return room;
      case "rename":
        return { ...room, title: action.title };
      case "restore":
        return room;
    }
  }
}

function predictRoom(room: Room, ops: Op[]): Room {
  return ops.length === 0 ? room : ops.reduce(predictDocument, { ...room, ...predict(room, ops) });
}

function predictDocument(room: Room, { op }: Op): Room {
  switch (op.case) {
    case "setSection":
      return { ...room, sections: put(room.sections, op.value) };
    case "setFlow":
      return { ...room, flows: put(room.flows, op.value) };
    case "setDecision":
      return { ...room, decisions: put(room.decisions, op.value) };
    case "removeSection":
      return { ...room, sections: room.sections.filter(({ id }) => id !== op.value.id) };
    case "removeFlow":
      return { ...room, flows: room.flows.filter(({ id }) => id !== op.value.id) };
    case "removeDecision":
      return { ...room, decisions: room.decisions.filter(({ id }) => id !== op.value.id) };
    default:
      return room;
  }
}

function put<Part extends { id: string }>(parts: Part[], part: Part): Part[] {
  const index = parts.findIndex(({ id }) => id === part.id);
  return index < 0 ? [...parts, part] : parts.with(index, part);
}
