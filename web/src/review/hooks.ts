import { useMemo } from "react";
import type { Finding } from "../api/types";
import { useModel } from "../lib/model";
import { useWorkspace } from "../room/context";
import { findingKey } from "./state/findings";

/** The finding that the canvas highlights. */
export function useChosenFinding(): Finding | undefined {
  return useModel(useWorkspace().review, ({ review, chosen }) =>
    chosen ? review?.findings.find((finding) => findingKey(finding) === chosen) : undefined,
  );
}

/** The labels of the components and groups on show, by id. */
export function useLabels(): ReadonlyMap<string, string> {
  const { nodes, groups } = useModel(useWorkspace().room, (state) => state.past ?? state.diagram);
  return useMemo(() => new Map([...nodes, ...groups].map(({ id, label }) => [id, label])), [nodes, groups]);
}
