import { create, type MessageInitShape } from "@bufbuild/protobuf";
import {
  type DecisionRecord,
  type Direction,
  type EdgeSchema,
  type EdgeUpdate,
  type Flow,
  type GroupSchema,
  type GroupUpdate,
  type NodeSchema,
  type NodeUpdate,
  type Op,
  OpSchema,
  type Section,
  type View,
} from "../../api/types";

/** The fields of an update, without its id. */
export type Fields<Update> = Partial<Omit<Update, "id" | "$typeName" | "$unknown">>;

const build = (op: MessageInitShape<typeof OpSchema>["op"]): Op => create(OpSchema, { op });

/** Builders for the steps of a change. */
export const op = {
  addNode: (value: MessageInitShape<typeof NodeSchema>) => build({ case: "addNode", value }),
  addEdge: (value: MessageInitShape<typeof EdgeSchema>) => build({ case: "addEdge", value }),
  addGroup: (value: MessageInitShape<typeof GroupSchema>) => build({ case: "addGroup", value }),
  updateNode: (id: string, fields: Fields<NodeUpdate>) =>
    build({ case: "updateNode", value: { id, ...fields } }),
  updateEdge: (id: string, fields: Fields<EdgeUpdate>) =>
    build({ case: "updateEdge", value: { id, ...fields } }),
  updateGroup: (id: string, fields: Fields<GroupUpdate>) =>
    build({ case: "updateGroup", value: { id, ...fields } }),
  removeNode: (id: string) => build({ case: "removeNode", value: { id } }),
  removeEdge: (id: string) => build({ case: "removeEdge", value: { id } }),
  removeGroup: (id: string) => build({ case: "removeGroup", value: { id } }),
  setFlow: (value: Flow) => build({ case: "setFlow", value }),
  setDecision: (value: DecisionRecord) => build({ case: "setDecision", value }),
  setSection: (value: Section) => build({ case: "setSection", value }),
  removeFlow: (id: string) => build({ case: "removeFlow", value: { id } }),
  removeDecision: (id: string) => build({ case: "removeDecision", value: { id } }),
  removeSection: (id: string) => build({ case: "removeSection", value: { id } }),
  setView: (value: View) => build({ case: "setView", value }),
  removeView: (id: string) => build({ case: "removeView", value: { id } }),
  tidy: (direction?: Direction) => build({ case: "tidy", value: { direction } }),
};

/** The ids of what these ops add, change or remove. */
export function touchedIds(ops: Op[]): Set<string> {
  return new Set(ops.flatMap(({ op: { value } }) => (value && "id" in value ? value.id : [])));
}
