import { create, type MessageInitShape } from "@bufbuild/protobuf";
import {
  type EdgeSchema,
  type EdgeUpdate,
  type GroupSchema,
  type GroupUpdate,
  type NodeSchema,
  type NodeUpdate,
  type Op,
  OpSchema,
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
  tidy: () => build({ case: "tidy", value: {} }),
};

/** The ids of what these ops add, change or remove. */
export function touchedIds(ops: Op[]): Set<string> {
  return new Set(ops.flatMap(({ op: { value } }) => (value && "id" in value ? value.id : [])));
}
