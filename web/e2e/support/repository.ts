// A small repository on disk, before and after a change to its system.

import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import type { TestInfo } from "@playwright/test";

export const COMPOSE = `services:
  web:
    image: nginx
    depends_on: [api]
  api:
    image: shop/api
    depends_on: [db, cache]
  db:
    image: postgres
  cache:
    image: redis
`;

export const NEXT_COMPOSE = `services:
  web:
    image: nginx
    depends_on: [api]
  api:
    image: shop/api
    deploy: {replicas: 3}
    depends_on: [db, search]
  db:
    image: postgres
  search:
    image: elasticsearch
`;

/** Returns the folder's path. */
export function writeRepository(info: TestInfo, compose: string): string {
  const folder = info.outputPath("shop");
  const files = {
    "deploy/compose.yaml": compose,
    "deploy/compose.override.yaml": "services:\n  mailer:\n    image: shop/mailer\n    depends_on: [db]\n",
    "deploy/.env": "PASSWORD=private",
    ".gitignore": ".env",
    ".git/config.yaml": "",
    "node_modules/tool/compose.yaml": "services: {tool: {image: tool}}",
    "src/main.go": "package main",
  };
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), text);
  }
  return folder;
}
