import { spawnSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { expect, test } from "vitest";
import { folderWith } from "@/tests/support/folder";

function check(imports) {
  const cwd = folderWith();
  for (const folder of ["app", "components", "core", "lab", "server"]) mkdirSync(join(cwd, folder));
  writeFileSync(join(cwd, "tsconfig.json"), JSON.stringify({ compilerOptions: { paths: { "@/*": ["./*"] } } }));
  for (const [file, imported] of Object.entries(imports)) {
    mkdirSync(join(cwd, dirname(file)), { recursive: true });
    writeFileSync(join(cwd, file), imported ? `import type { T } from "${imported}";` : "export type T = 1;");
  }
  const { status, stderr } = spawnSync(process.execPath, [resolve("scripts/cycles.js")], { cwd, encoding: "utf8" });
  return [status, stderr.match(/(?<=in a loop: ).*/g)?.sort()];
}

test("imports in one direction pass", () => {
  expect(check({ "server/a/x.ts": "../b/x", "server/b/x.ts": "@/lab/x", "lab/x.ts": "" })).toEqual([0, undefined]);
});

test("a loop of files, of folders, through a subfolder or of top folders fails, though only types are imported", () => {
  const files = { "components/a/x.tsx": "./y", "components/a/y.tsx": "@/components/a/x" };
  const folders = { "server/a/x.ts": "../b/y", "server/b/x.ts": "../a/y", "server/a/y.ts": "", "server/b/y.ts": "" };
  const nested = { "lab/a/x.ts": "../b/c/y", "lab/b/x.ts": "../a/y", "lab/a/y.ts": "", "lab/b/c/y.ts": "" };
  const top = { "app/x.ts": "@/core/y", "core/x.ts": "@/app/y", "app/y.ts": "", "core/y.ts": "" };
  expect(check({ ...files, ...folders, ...nested, ...top })).toEqual([
    1,
    ["app, core", "components/a/x.tsx, components/a/y.tsx", "lab/a, lab/b", "server/a, server/b"],
  ]);
});
