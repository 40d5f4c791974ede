import { Kind, type Node } from "../../api/types";
import { inferKind } from "../../canvas/icons/catalogue";
import { KINDS } from "../../canvas/kinds";
import { kindSlug } from "./spec";
import { isComponent } from "./summary";

const BY_SLUG = new Map(KINDS.map(([kind]) => [kindSlug(kind), kind]));

/** The kind that a view hides a node by: stated, or else inferred. */
export function kindOf(node: Node): Kind {
  return (isComponent(node) ? BY_SLUG.get(inferKind(node) ?? "") : undefined) ?? Kind.UNSPECIFIED;
}
