// Builders and a stand-in for `fetch`, shared by the unit tests.
import { create, type DescMessage, type MessageInitShape } from "@bufbuild/protobuf";
import { vi } from "vitest";
import { encode } from "./api/http";
import {
  DecisionRecordSchema,
  EdgeSchema,
  FlowSchema,
  GroupSchema,
  NodeSchema,
  SectionSchema,
} from "./api/types";

export function node(id: string, fields: MessageInitShape<typeof NodeSchema> = {}) {
  return create(NodeSchema, { id, label: id, x: 0, y: 0, width: 160, height: 64, ...fields });
}

export function edge(source: string, target: string, fields: MessageInitShape<typeof EdgeSchema> = {}) {
  const points = [
    { x: 160, y: 32 },
    { x: 300, y: 32 },
  ];
  return create(EdgeSchema, { id: `${source}-${target}`, source, target, points, ...fields });
}

export function group(id: string, fields: MessageInitShape<typeof GroupSchema> = {}) {
  return create(GroupSchema, { id, label: id, x: -24, y: -40, width: 208, height: 128, ...fields });
}

export function section(id: string, fields: MessageInitShape<typeof SectionSchema> = {}) {
  return create(SectionSchema, { id, title: id, ...fields });
}

export function flow(id: string, fields: MessageInitShape<typeof FlowSchema> = {}) {
  return create(FlowSchema, { id, title: id, ...fields });
}

export function decision(id: string, fields: MessageInitShape<typeof DecisionRecordSchema> = {}) {
  return create(DecisionRecordSchema, { id, title: id, ...fields });
}

export function ok<Desc extends DescMessage>(schema: Desc, fields: MessageInitShape<Desc>): Response {
  return new Response(encode(schema, fields));
}

export function refusal(status: number, code: string): Response {
  return Response.json({ error: { code, reason: code, message: "refused" } }, { status });
}

/** Answers each request with the next of `answers`, and returns the record of what was asked. */
export function serve(...answers: (Response | Promise<Response>)[]) {
  const asked: { url: string; body: unknown }[] = [];
  vi.stubGlobal("fetch", (url: string, { body }: RequestInit) => {
    asked.push({ url, body });
    return answers.shift() ?? refusal(500, "INTERNAL");
  });
  return asked;
}

/** Stands in for `localStorage`, refusing an item longer than `quota`, and returns its items. */
export function stubStorage(quota = Infinity) {
  const items = new Map<string, string>();
  vi.stubGlobal("localStorage", {
    get length() {
      return items.size;
    },
    key: (index: number) => [...items.keys()][index] ?? null,
    getItem: (key: string) => items.get(key) ?? null,
    removeItem: (key: string) => items.delete(key),
    setItem(key: string, value: string) {
      if (value.length > quota) throw new DOMException("full", "QuotaExceededError");
      items.set(key, value);
    },
  });
  return items;
}
