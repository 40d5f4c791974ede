import { fromJson, type JsonValue } from "@bufbuild/protobuf";
import { expect, test } from "vitest";
import cases from "../../../../shared/catalogue/icons/cases.json";
import { NodeSchema } from "../../api/types";
import { iconOf } from "./choice";

test.each(cases as [JsonValue, string | null][])("%j gets the icon %s, as in an export", (node, icon) => {
  expect(iconOf(fromJson(NodeSchema, node)) ?? null).toBe(icon);
});
