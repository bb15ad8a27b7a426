import { readFileSync, symlinkSync, truncateSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { dumpPath, GATHERED, gatheredWith, outcomeAt, outcomeWith, SHOP_ONLY } from "@/tests/support/dumps";
import { folderWith } from "@/tests/support/folder";
import { ensureMemory, sizeCounter } from "./limits";
import { unpacked } from "./snapshot-file";

const CONSUMER = GATHERED["member2.yaml"];
const ZIP = readFileSync(dumpPath("kubectl.zip"));
const consumerAs = (name, content) => ({ "member2.yaml": undefined, [name]: content });
const outcomeOfFile = (name, content) => outcomeAt(join(folderWith({ [name]: content }), name));

/** The zip, with a field changed in the directory's entry for its last file. */
function zipWith(offset, value) {
  const copy = Buffer.from(ZIP);
  copy.writeUInt32LE(value, copy.lastIndexOf("PK\x01\x02") + offset);
  return copy;
}

test.each(["dump.zip", "attachment"])("a zip named %s", async (name) => {
  expect(await outcomeOfFile(name, ZIP)).toEqual(SHOP_ONLY);
});

test.each([
  ["member2.log", CONSUMER],
  ["member2.dump", CONSUMER],
  ["member2.yaml.txt", CONSUMER],
  ["member2.yaml.gz", gzipSync(CONSUMER)],
])("%s is its cluster's file", async (name, content) => {
  expect(await outcomeWith(consumerAs(name, content))).toEqual(SHOP_ONLY);
});

test.each([
  ["docker-compose.yml", "x: &a {b: 1}\ny: *a\n"],
  ["member2/docker-compose.yml", "x: &a {b: 1}\ny: *a\n"],
  ["app.log", "error: no\n".repeat(500)],
  ["deep.json", "[".repeat(200)],
  ["members.txt", "NAME   CLUSTER\ncart   member1\n"],
])("%s is passed over with a warning", async (name, content) => {
  expect(await outcomeWith({ [name]: content })).toEqual({
    ...SHOP_ONLY,
    warnings: [expect.stringContaining(`Passed over ${name}, line`)],
  });
});

test.each(["ticket.md", "dump/ticket.md"])("%s, which quotes objects, is not a second control plane", async (name) => {
  const inFolder = Object.entries(GATHERED).map(([file, text]) => [`dump/${file}`, text]);
  const quote = "```\napiVersion: work.karmada.io/v1alpha1\nkind: Work\nmetadata: {name: a}\n```\n";
  expect(await outcomeAt(folderWith({ ...Object.fromEntries(inFolder), [name]: quote }))).toEqual({
    ...SHOP_ONLY,
    warnings: expect.any(Array),
  });
});

test("a large file that is no dump does not count towards the limit", async () => {
  const folder = gatheredWith({ "call.mp4": "" });
  truncateSync(join(folder, "call.mp4"), 2 ** 31);
  expect(await outcomeAt(folder)).toEqual(SHOP_ONLY);
});

test.each([
  ["member2.yaml.gz", gzipSync(CONSUMER).subarray(0, 500), "member2.yaml.gz is cut short or damaged"],
  ["member2.zip", ZIP, "member2.zip is an archive that Fairlead cannot look into"],
  ["member2/slices.txt", CONSUMER.slice(0, 5000), "member2/slices.txt, line"],
])("a cluster's %s that cannot be read is refused", async (name, content, message) => {
  await expect(outcomeWith(consumerAs(name, content))).rejects.toThrow(message);
});

test("a link that leads nowhere is refused", async () => {
  const folder = gatheredWith({ "member2.yaml": undefined });
  symlinkSync("gone", join(folder, "member2.yaml"));
  await expect(outcomeAt(folder)).rejects.toThrow("member2.yaml cannot be read");
});

test.each([
  ["is cut short or is no .zip archive", ZIP.subarray(0, 4000)],
  ["has a password", zipWith(8, 0x80001)],
  ["does not match its checksum", zipWith(16, 1)],
  ["more than 500 MiB", zipWith(24, 2 ** 29)],
  ["more than 1 GiB", zipWith(24, 2 ** 30)],
])("a zip that is refused: %s", async (message, content) => {
  await expect(outcomeOfFile("dump.zip", content)).rejects.toThrow(message);
});

test("a compressed file counts at its unpacked size", async () => {
  const countSize = sizeCounter("dump");
  for (const size of [2 ** 28, 2 ** 28, 2 ** 28, 2 ** 28 - 5000]) countSize("other.yaml", size);
  const file = unpacked({ path: "a.yaml.gz", bytes: async () => gzipSync(CONSUMER) }, countSize);
  await expect(file.bytes()).rejects.toThrow("more than 1 GiB unpacked; a.yaml.gz");
});

test("reading stops before the heap is full", () => {
  expect(() => ensureMemory("a.yaml", 2 ** 40)).toThrow(/Reading a.yaml needs more than the \d+ MB of memory/);
});
