import { expect, test } from "vitest";
import { pickedEntries } from "./entries";
import { gather, MAX_BYTES } from "./upload";

function picked(files: Record<string, BlobPart>) {
  return pickedEntries(
    Object.entries(files).map(([path, content]) =>
      Object.assign(new File([content], path.split("/").at(-1) ?? ""), { webkitRelativePath: path }),
    ),
  );
}

async function sent(files: Record<string, BlobPart>): Promise<string[]> {
  return (await gather(picked(files))).files.map(({ path }) => path);
}

test("a folder's deployment files are sent with their paths inside it, and the rest is named", async () => {
  const upload = await gather(
    picked({
      "shop/compose.yaml": "",
      "shop/api/Dockerfile": "",
      "shop/api/main.go": "",
      "shop/api/appsettings.json": "{}",
      "shop/infra/main.tf.json": "{}",
      "shop/k8s/api.json": '{"apiVersion": "v1"}',
      "shop/package.json": "{}",
      "shop/.git/config.yaml": "",
      "shop/web/node_modules/x/compose.yaml": "",
    }),
  );
  expect(upload.name).toBe("shop");
  expect(upload.files.map(({ path }) => path)).toEqual([
    "api/Dockerfile",
    "api/appsettings.json",
    "compose.yaml",
    "infra/main.tf.json",
    "k8s/api.json",
  ]);
  expect(upload.leftOut).toEqual([
    "Left out .git/, web/node_modules/: written by tools, or other people’s code.",
    "Left out api/main.go, package.json: not a deployment file.",
  ]);
});

test("ignore files are honoured, and an inner one overrules an outer", async () => {
  const paths = await sent({
    "shop/.gitignore": "\uFEFF.env\r\n/build/\r\n*.local.yaml\r\n",
    "shop/.env": "PASSWORD=x",
    "shop/build/compose.yaml": "",
    "shop/a.local.yaml": "",
    "shop/k8s/.gitignore": "!b.local.yaml",
    "shop/k8s/b.local.yaml": "",
    "shop/k8s/build/job.yaml": "",
  });
  expect(paths).toEqual(["k8s/b.local.yaml", "k8s/build/job.yaml"]);
});

test("one file is sent whatever its name, and several folders keep theirs", async () => {
  expect(await sent({ "chart.mmd": "" })).toEqual(["chart.mmd"]);
  expect(await sent({ "a/compose.yaml": "", "b/compose.yaml": "" })).toEqual([
    "a/compose.yaml",
    "b/compose.yaml",
  ]);
});

test("over the limit, the largest files are left out and named", async () => {
  const upload = await gather(picked({ "a.yaml": new Uint8Array(MAX_BYTES), "compose.yaml": "services:" }));
  expect(upload.files.map(({ path }) => path)).toEqual(["compose.yaml"]);
  expect(upload.leftOut[0]).toContain("a.yaml: over the limit");
});

test("files of which none can be scanned are refused with the reason", async () => {
  await expect(sent({ "a.mmd": "", "b.mmd": "" })).rejects.toThrow(/a\.mmd, b\.mmd.*the files themselves/);
});
