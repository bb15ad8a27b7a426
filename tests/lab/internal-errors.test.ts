import { spawn } from "node:child_process";
import { once } from "node:events";
import { expect, onTestFinished, test } from "vitest";
import { CLI, runFairlead } from "@/lab/fairlead";
import { builtActions, callOf } from "../support/build";
import { PAGE, Visitor } from "../support/visitor";

const SNAPSHOT = ["--snapshot", "tests/recordings/gate-off.tar.gz"];
const preloading = (code) => ({ NODE_OPTIONS: `--import=data:text/javascript,${encodeURIComponent(code)}` });

/** Plants a bug in the built server: no view can be made, and each failure has a stack of its own. */
const BROKEN_VIEWS = `
  let runtime, count = 0;
  const viewFor = () => eval("\\n".repeat(++count) + "throw new TypeError('planted')");
  Object.defineProperty(globalThis, Symbol.for("fairlead.runtime"), {
    get: () => runtime,
    set: (installed) => { runtime = { ...installed, viewFor }; },
  });`;

test("a bug in a route, a page or an action answers 500, and the JSON log has its stack and no other kind of line", async () => {
  const child = spawn(process.execPath, [CLI, "serve", "--port", "0", "--log-format", "json", ...SNAPSHOT], {
    env: { ...process.env, ...preloading(BROKEN_VIEWS), FAIRLEAD_TOKEN: "secret" },
  });
  onTestFinished(() => child.kill());
  const output = { stdout: "", stderr: "" };
  for (const name of Object.keys(output))
    child[name].on("data", (chunk) => {
      output[name] += chunk;
    });
  await expect.poll(() => output.stdout).toContain("Fairlead is at");
  const visitor = new Visitor(/http:\S+/.exec(output.stdout)[0]);
  const [action] = builtActions();

  for (const [path, options] of [
    ["/api/v1/services", {}],
    ["/clusters", PAGE],
    [action.path, callOf(action, {})],
  ]) {
    const { status, body } = await visitor.send(path, { ...options, Authorization: "Bearer secret" });
    expect([path, status, body.includes("planted")]).toEqual([path, 500, false]);
  }
  expect(await visitor.status("/api/v1/status", { Authorization: "Bearer secret" })).toBe(200);

  child.kill();
  await once(child, "close");
  expect(output.stdout).toMatch(/^Fairlead is at \S+\n$/);
  const lines = output.stderr
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  for (const doing of ["answering /api/v1/services", "answering GET /clusters", "answering POST /"])
    expect(lines).toContainEqual(
      expect.objectContaining({
        msg: expect.stringContaining(doing),
        stack: expect.stringMatching(/^TypeError: planted\n +at /),
      }),
    );
});

test("a bug in a command is printed with its stack, and exits 2", async () => {
  const broken = preloading(`console.log = () => { throw new TypeError("planted"); };`);
  const { code, stderr } = await runFairlead(["diagnose", ...SNAPSHOT], broken);
  expect([code, stderr]).toEqual([2, expect.stringMatching(/Internal error.*\nTypeError: planted\n +at /)]);
});
