import { Kind } from "../../api/types";

/** Other words for kinds. They are those that the API's `hide` takes, in shared/view/src/kinds.rs. */
const ALIASES: [words: string[], kinds: Kind[]][] = [
  [["telemetry", "monitoring", "logging", "metrics", "tracing"], [Kind.OBSERVABILITY]],
  [["db"], [Kind.DATABASE]],
  [["bucket", "object-storage"], [Kind.OBJECT_STORE]],
  [["lb"], [Kind.LOAD_BALANCER]],
  [["auth"], [Kind.IDENTITY]],
  [["secret"], [Kind.SECRETS]],
  [["third-party", "third-parties"], [Kind.EXTERNAL]],
  [
    ["store", "data"],
    [Kind.DATABASE, Kind.CACHE, Kind.SEARCH, Kind.OBJECT_STORE, Kind.WAREHOUSE],
  ],
  [
    ["broker", "messaging"],
    [Kind.QUEUE, Kind.TOPIC, Kind.STREAM],
  ],
];

export function aliasesOf(kind: Kind): string[] {
  return ALIASES.flatMap(([words, kinds]) => (kinds.includes(kind) ? words : []));
}
