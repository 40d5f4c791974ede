// The official conformance scenarios that apply. The others need sessions, fixture tools or prompts
// with set names, or a capability that Charrette does not declare.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { globSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { scratch, up } from "./charrette.js";

const BOTH = ["tools-list", "prompts-list", "dns-rebinding-protection"];
const SCENARIOS = {
  "2025-11-25": [...BOTH, "server-initialize", "ping"],
  "2026-07-28": [
    ...BOTH,
    "server-stateless",
    "server-sse-multiple-streams",
    "caching",
    "http-header-validation",
  ],
};
/** The checks within those scenarios that need a fixture tool, or resources. */
const INAPPLICABLE = [
  "sep-2575-server-rejects-undeclared-capability",
  "sep-2575-missing-capability-http-400",
  "sep-2575-http-server-no-independent-requests-on-stream",
  "sep-2575-server-no-log-without-loglevel",
  "sep-2549-resources-list-caching-hints",
  "sep-2549-resources-templates-list-caching-hints",
];

test("conformance", async (t) => {
  const url = await up(t);
  for (const [revision, scenarios] of Object.entries(SCENARIOS)) {
    for (const scenario of scenarios) {
      await t.test(`${scenario}, ${revision}`, (t) => {
        const folder = scratch(t);
        const flags = [
          "--url",
          url,
          "--scenario",
          scenario,
          "--spec-version",
          revision,
          "--output-dir",
          folder,
        ];
        const { stderr } = spawnSync("node_modules/.bin/conformance", ["server", ...flags]);
        const [report] = globSync(join(folder, "*/checks.json"));
        assert.ok(report, String(stderr));

        const checks = JSON.parse(readFileSync(report)).filter(({ id }) => !INAPPLICABLE.includes(id));
        const having = (...statuses) => checks.filter(({ status }) => statuses.includes(status));
        assert.deepEqual(
          having("FAILURE", "WARNING").map(({ id, errorMessage }) => `${id}: ${errorMessage}`),
          [],
        );
        assert.notEqual(having("SUCCESS").length, 0);
      });
    }
  }
});
