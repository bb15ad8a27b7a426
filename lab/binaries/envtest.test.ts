import { createHash } from "node:crypto";
import { once } from "node:events";
import { readdirSync } from "node:fs";
import { createServer } from "node:http";
import { create } from "tar";
import { expect, onTestFinished, test } from "vitest";
import { folderWith } from "@/tests/support/folder";
import { installArchive } from "./envtest";

test("an archive is unpacked only if its checksum is right", async () => {
  const bytes = await create({ gzip: true, cwd: folderWith({ "controller-tools/envtest/etcd": "binary" }) }, [
    "controller-tools",
  ]).concat();
  const server = createServer((_, response) => response.end(bytes)).listen(0, "127.0.0.1");
  onTestFinished(() => server.close());
  await once(server, "listening");
  const url = `http://127.0.0.1:${server.address().port}/`;
  const folder = folderWith();
  const progress = [];

  await expect(installArchive({ url, sha512: "0" }, folder, () => {})).rejects.toThrow("its checksum is wrong");
  expect(readdirSync(folder)).toEqual([]);
  await installArchive({ url, sha512: createHash("sha512").update(bytes).digest("hex") }, folder, (percent) =>
    progress.push(percent),
  );
  expect([readdirSync(folder), progress.at(-1)]).toEqual([["etcd"], 100]);
});
