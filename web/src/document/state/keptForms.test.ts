import { expect, test } from "vitest";
import { decision, flow, section, stubStorage } from "../../testing";
import type { Draft } from "./draft";
import { keepForms, keptForms } from "./keptForms";

test("forms that were typed in come back as they were, with emptied fields and steps", () => {
  const items = stubStorage();
  const { steps } = flow("f", { steps: [{ edge: "a-b", text: "Pays", bytes: 200 }] });
  const forms: Draft[] = [
    {
      base: decision("d", { rationale: "Cheap", decidedAt: { seconds: 5n } }),
      isNew: false,
      typed: { rationale: "" },
    },
    { base: flow("f", { perSecond: 3 }), isNew: true, typed: { steps, perSecond: undefined } },
  ];
  keepForms("r", [...forms, { base: section("untouched"), isNew: false, typed: {} }]);
  expect(items.size).toBe(1);
  expect([...keptForms("r").values()]).toEqual(forms);
  keepForms("r", []);
  expect(items.size).toBe(0);
});
