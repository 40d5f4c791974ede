import { type DescMessage, equals, type MessageShape } from "@bufbuild/protobuf";
import {
  DecisionRecordSchema,
  EdgeSchema,
  FlowSchema,
  GroupSchema,
  NodeSchema,
  type Room,
  Side,
} from "../../api/types";

const NO_BOX = { x: 0, y: 0, width: 0, height: 0 };
const NO_ROUTE = {
  points: [],
  labelBox: undefined,
  sourceSide: Side.UNSPECIFIED,
  targetSide: Side.UNSPECIFIED,
};

/** Whether two rooms differ only in what a review does not read: geometry and prose. */
export function sameDesign(one: Room, other: Room): boolean {
  return (
    sameItems(NodeSchema, one.nodes, other.nodes, NO_BOX) &&
    sameItems(EdgeSchema, one.edges, other.edges, NO_ROUTE) &&
    sameItems(GroupSchema, one.groups, other.groups, NO_BOX) &&
    sameItems(FlowSchema, one.flows, other.flows) &&
    sameItems(DecisionRecordSchema, one.decisions, other.decisions)
  );
}

function sameItems<Desc extends DescMessage>(
  schema: Desc,
  ones: MessageShape<Desc>[],
  others: MessageShape<Desc>[],
  ignored: object = {},
): boolean {
  return (
    ones.length === others.length &&
    ones.every((one, index) => {
      const other = others[index];
      return one === other || (other && equals(schema, { ...one, ...ignored }, { ...other, ...ignored }));
    })
  );
}
