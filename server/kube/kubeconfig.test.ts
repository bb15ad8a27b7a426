import { delimiter, join } from "node:path";
import { expect, test } from "vitest";
import { Message } from "@/core/language/text";
import { folderWith } from "@/tests/support/folder";
import { loadKubeconfig } from "./kubeconfig";

const config = (name, server, user = { token: name }) =>
  JSON.stringify({
    "current-context": name,
    clusters: [{ name: "shared", cluster: { server, "certificate-authority": "ca.crt" } }],
    users: [{ name, user }],
    contexts: [{ name, context: { cluster: "shared", user: name } }],
  });

test("across KUBECONFIG the first value wins, and missing or empty files are passed over", () => {
  const folder = folderWith({
    empty: "",
    "one/config": config("one", "https://one.test/"),
    two: config("two", "https://two.test", { tokenFile: "token" }),
  });
  const merged = loadKubeconfig(undefined, {
    KUBECONFIG: ["missing", "empty", "one/config", "two"].map((name) => join(folder, name)).join(delimiter),
  });
  expect(merged.context()).toMatchObject({
    name: "one",
    cluster: { server: "https://one.test", "certificate-authority": join(folder, "one/ca.crt") },
  });
  expect(merged.context("two")).toMatchObject({
    cluster: { server: "https://one.test" },
    user: { tokenFile: join(folder, "token") },
  });
});

test("--kubeconfig outranks KUBECONFIG, which outranks the home folder", () => {
  const HOME = folderWith({
    ".kube/config": config("home", "https://a.test"),
    flag: config("flag", "https://a.test"),
    env: config("env", "https://a.test"),
  });
  const KUBECONFIG = join(HOME, "env");
  expect(
    [
      loadKubeconfig(join(HOME, "flag"), { HOME, KUBECONFIG }),
      loadKubeconfig(undefined, { HOME, KUBECONFIG }),
      loadKubeconfig(undefined, { HOME }),
    ].map((each) => each.context().name),
  ).toEqual(["flag", "env", "home"]);
});

test("with no kubeconfig, a Pod uses its service account", () => {
  const folder = folderWith({ token: "t" });
  expect(
    loadKubeconfig(
      undefined,
      { HOME: folder, KUBERNETES_SERVICE_HOST: "::1", KUBERNETES_SERVICE_PORT: "443" },
      folder,
    ).context(),
  ).toEqual({
    cluster: { server: "https://[::1]:443", "certificate-authority": join(folder, "ca.crt") },
    user: { tokenFile: join(folder, "token") },
  });
});

test.each([
  ["users:\n- name: a\n  user: {token: s3cret\nclusters: [", undefined, /is broken: line \d/],
  [Buffer.from(config("s3cret", "https://a.test"), "utf16le"), undefined, /NUL character, so save it as UTF-8/],
  ["just text", undefined, /is broken: its content/],
  ["clusters: [{name: a, cluster: {server: 7}}]", undefined, /clusters\.0\.cluster\.server/],
  ["{}", undefined, /sets no current context/],
  [config("one", "https://a.test"), "two", /has no context named two/],
  [config("one", "ftp://a.test"), undefined, /no valid server URL/],
  ["current-context: a\ncontexts: [{name: a, context: {cluster: gone}}]", undefined, /names the cluster "gone"/],
])("a broken kubeconfig is explained, and no token is quoted: %#", (content, context, message) => {
  const open = () => loadKubeconfig(join(folderWith({ config: content }), "config"), {}).context(context);
  expect(open).toThrow(message);
  expect(open).toThrow(
    expect.objectContaining({
      message: expect.not.stringContaining("s3cret"),
      details: { nextStep: expect.any(Message) },
    }),
  );
});
