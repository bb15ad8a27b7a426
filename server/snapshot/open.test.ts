import { existsSync, readFileSync, truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { Header } from "tar";
import { describe, expect, test } from "vitest";
import { stringify } from "yaml";
import { inLanguage } from "@/core/language/text";
import { report } from "@/core/report/report";
import { folderWith } from "@/tests/support/folder";
import { recordingPath } from "@/tests/support/recordings";
import { causesOf } from "@/tests/support/scene";
import { diagnoseOnce } from "../fleet/read-diagnoses";
import { readSnapshotFiles } from "./files";
import { openSnapshot } from "./open";

const recorded = Object.fromEntries(
  await Promise.all(
    (await readSnapshotFiles(recordingPath("slice-deleted"))).map(async ({ path, bytes }) => [
      path.replace(".json", ""),
      JSON.parse(String(await bytes())),
    ]),
  ),
);
const { snapshot: manifest, karmada, member1, member2 } = recorded;

const yaml = (value) => stringify(value, { aliasDuplicateObjects: false, sortMapEntries: true, version: "1.1" });
const json = (value) => JSON.stringify(value, null, 4);
const listOf = (items) => ({ apiVersion: "v1", items, kind: "List" });
const ofKind = ({ items }, ...kinds) => listOf(items.filter(({ kind }) => kinds.includes(kind)));
const dump = (extension, encode) =>
  Object.fromEntries(
    Object.entries({ karmada, member1, member2 }).map(([name, list]) => [`${name}.${extension}`, encode(list)]),
  );
const prefixed = (prefix, files) =>
  Object.fromEntries(Object.entries(files).map(([name, content]) => [prefix + name, content]));
const JSON_DUMP = dump("json", json);
const { "member2.json": _, ...WITHOUT_CONSUMER } = JSON_DUMP;

const reportOf = async (path) => inLanguage(report(diagnoseOnce(await openSnapshot(path), undefined, 0)[0]));
const withConsumer = (name, content) => folderWith({ ...WITHOUT_CONSUMER, [name]: content });

describe("dumps gathered by hand", () => {
  test.each(
    Object.entries({
      "JSON lists": JSON_DUMP,
      "fences from a ticket": dump("yaml", (list) => `\`\`\`yaml\n${yaml(list)}\`\`\`\n`),
      "YAML lists as .yml": dump("yml", yaml),
      "several documents": dump("yaml", ({ items }) => `---\n${items.map(yaml).join("---\n")}---\n`),
      "lists appended to one file": dump(
        "yaml",
        ({ items }) => items.map((item) => yaml(listOf([item]))).join("") + yaml(listOf([])),
      ),
      "JSON appended to one file": dump("json", ({ items }) => items.map(json).join("\n")),
      "a BOM and CRLF": dump("yaml", (list) => `\ufeff${yaml(list).replaceAll("\n", "\r\n")}`),
      "UTF-16 from PowerShell": dump("json", (list) =>
        Buffer.from(`\ufeff${json(list).replaceAll("\n", "\r\n")}`, "utf16le"),
      ),
      "big-endian UTF-16": dump("yaml", (list) => Buffer.from(`\ufeff${yaml(list)}`, "utf16le").swap16()),
      "wrapping folders and strays": {
        ...prefixed("ticket 7/dump/", {
          ...JSON_DUMP,
          "notes.yaml": "a: [",
          "README.txt": "NAME   AGE",
          "package.json": "{}",
          "._karmada.json": "\0\x05",
          "shot.png": "\x89PNG",
        }),
        "__MACOSX/dump/._member1.json": "\0",
        ".DS_Store": "\0",
      },
      "names in another case": {
        "Karmada.JSON": json(karmada),
        "MEMBER1.json": json(member1),
        "Member2.json": json(member2),
      },
      "a folder for each cluster": {
        "karmada/all.json": json(karmada),
        "member1/all.yaml": yaml(member1),
        "member2/services.yaml": yaml(ofKind(member2, "Service")),
        "member2/slices.json": json(ofKind(member2, "EndpointSlice")),
        "member2/pods.yaml": "No resources found in shop namespace.\n",
      },
      "a stray manifest beside them": {
        ...JSON_DUMP,
        "what-i-applied.yaml": yaml(ofKind(karmada, "MultiClusterService")),
      },
      "a snapshot.json in a wrapping folder": prefixed("dump/", { ...JSON_DUMP, "snapshot.json": json(manifest) }),
    }),
  )("%s", async (_name, files) => {
    const found = await reportOf(folderWith(files));
    expect([causesOf(found), found.consumers[0].usable]).toEqual([["slice-missing@member2"], 0]);
  });

  test("a kind that was not dumped is unknown, and the report says how to fetch it", async () => {
    const { health, consumers, unread } = await reportOf(
      withConsumer("member2.yaml", yaml(ofKind(member2, "Service", "Namespace", "Node"))),
    );
    expect([health, consumers[0].usable]).toEqual(["unknown", null]);
    expect(unread.find(({ cluster }) => cluster === "member2").command).toBe(
      "kubectl --context member2 -n shop get endpointslices,pods,networkpolicies -o yaml",
    );
  });

  test.each([
    ["an empty list", "member2.yaml", yaml(listOf([]))],
    ["an empty file", "member2.yaml", ""],
    ["a dump of another namespace", "member2.json", json(member2).replaceAll('"shop"', '"other"')],
  ])("%s says nothing of the consumer", async (_name, file, content) => {
    expect((await reportOf(withConsumer(file, content))).health).toBe("unknown");
  });

  test("a file that snapshot.json lists, and that was lost, is not an empty cluster", async () => {
    expect((await reportOf(withConsumer("snapshot.json", json(manifest)))).health).toBe("unknown");
  });
});

describe("what is refused", () => {
  const firstLines = (text, amount) => `${text.split("\n").slice(0, amount).join("\n")}\n`;

  test.each([
    ["member2.json", firstLines(json(member2), 40), "member2.json, line 40: the file is cut short"],
    ["member2.yaml", firstLines(yaml(member2), 30), "member2.yaml, line 30: the file is cut short"],
    [
      "member2.yaml",
      "\nNAME   TYPE        CLUSTER-IP\ncart   ClusterIP   10.0.0.1\n",
      "member2.yaml, line 2: this is the table that `kubectl get` prints",
    ],
    ["member2.yaml", Buffer.from(yaml(member2), "utf16le"), "member2.yaml, line 1: it has a NUL character"],
    ["member2.txt", "NAMESPACE   NAME\nshop        cart\n", "member2.txt, line 1: this is the table"],
    ["member2.yaml", "Error from server (Forbidden): no\n", "member2.yaml, line 1: this is an error from kubectl"],
    ["member2.yaml", "kind: List\nitems:\n\t- a\nmore: 1\n", "member2.yaml, line 3: this is not valid YAML (tab"],
    [
      "member2.yaml",
      "kind: List\nitems:\n- kind: Service\n  metadata: {name: cart}\n  spec: {ports: [{port: http}]}\n",
      "member2.yaml, line 3: this Service is not valid at spec.ports.0.port",
    ],
    ["member2.json", `${"[".repeat(101)}${"]".repeat(101)}`, "member2.json, line 1: it is nested more than 100 levels"],
    ["member2.yaml", `a: ${"[".repeat(100_000)}`, "member2.yaml, line 1: it is nested more than 100 levels"],
    ["member2.yaml", "a: &a [x, x]\nb: [*a, *a]\n", "member2.yaml, line 2: YAML aliases such as *a are not expanded"],
    ["snapshot.json", json({ ...manifest, version: 2 }), "has format version 2"],
    ["snapshot.json", json({ ...manifest, controlPlane: "hub" }), 'names "hub" as its controlPlane'],
    ["member2.json", json(member2).replace('"namespace": "shop"', '"namespace": "Shop"'), 'has the namespace "Shop"'],
    ["member2.json", json(member2).replace('"EndpointSlice"', '"endpointslice"'), "should be spelled EndpointSlice"],
    ["karmada.json", json(ofKind(karmada, "Cluster", "Service")), "holds no MultiClusterService"],
  ])("%s: %#", async (file, content, message) => {
    await expect(openSnapshot(withConsumer(file, content))).rejects.toThrow(message);
  });

  test("a dump with no control plane", async () => {
    await expect(openSnapshot(folderWith({ "member1.json": json(member1) }))).rejects.toThrow(
      "holds none of Karmada's objects",
    );
  });

  const archiveOf = (path, size) => {
    const header = new Header({ path, size, type: "File", mode: 0o644, mtime: new Date(0) });
    header.encode();
    const archive = join(folderWith({ "inner/x": "" }), "inner", "dump.tar.gz");
    writeFileSync(archive, gzipSync(Buffer.concat([header.block, Buffer.alloc(2048)])));
    return archive;
  };

  test("more than 1 GiB, by its header or its size alone", async () => {
    await expect(openSnapshot(archiveOf("huge.bin", 2 ** 30 + 1))).rejects.toThrow(
      "more than 1 GiB unpacked; huge.bin",
    );
    const folder = folderWith({ "huge.json": "" });
    truncateSync(join(folder, "huge.json"), 2 ** 30 + 1);
    await expect(openSnapshot(folder)).rejects.toThrow("more than 1 GiB unpacked; huge.json");
  });

  test("an archive that points outside itself", async () => {
    const archive = archiveOf("../escaped.json", 2);
    await expect(openSnapshot(archive)).rejects.toThrow("../escaped.json, which points outside");
    expect(existsSync(join(archive, "../../escaped.json"))).toBe(false);
  });

  test("an archive that is cut short", async () => {
    const folder = folderWith({ "cut.tar.gz": readFileSync(recordingPath("gate-off")).subarray(0, 4000) });
    await expect(openSnapshot(join(folder, "cut.tar.gz"))).rejects.toThrow("cut.tar.gz is cut short");
  });
});
