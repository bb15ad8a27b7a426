import { readdirSync, readFileSync, readlinkSync } from "node:fs";
import { connect } from "node:net";
import { type Browser, chromium } from "@playwright/test";
import { ensureChromium, findChromium } from "@/lab/binaries/chromium";
import type { serveFairlead } from "@/lab/fairlead";

export type Server = Awaited<ReturnType<typeof serveFairlead>>;

export function show(what: string, value: number | string, unit = ""): void {
  console.log(`  ${what.padEnd(72)} ${typeof value === "number" ? Number(value.toPrecision(3)) : value} ${unit}`);
}

/** The process that holds the history's file, for a console or a benchmark that has one. */
export const keeperOf = (pid: number | undefined) =>
  readFileSync(`/proc/${pid}/task/${pid}/children`, "utf8")
    .split(" ")
    .find((child) => child && readFileSync(`/proc/${child}/cmdline`, "utf8").includes("history.js"));

export const megabytesOf = (pid: number | string | undefined, field: "VmRSS" | "VmHWM") =>
  pid ? Number(new RegExp(`${field}:\\s*(\\d+)`).exec(readFileSync(`/proc/${pid}/status`, "utf8"))?.[1]) / 1024 : 0;

/** With the history's process, as Linux counts it. `VmHWM` is the most that was ever resident. */
export const memoryOf = ({ child: { pid } }: Server, field: "VmRSS" | "VmHWM" = "VmRSS") =>
  megabytesOf(pid, field) + megabytesOf(keeperOf(pid), field);

export const socketsOf = ({ child }: Server) =>
  readdirSync(`/proc/${child.pid}/fd`).filter((fd) => {
    try {
      return readlinkSync(`/proc/${child.pid}/fd/${fd}`).startsWith("socket:");
    } catch {
      return false;
    }
  }).length;

export function launch(): Promise<Browser> {
  ensureChromium();
  // Playwright would take a SIGTERM for itself, and leave the benchmark running.
  return chromium.launch({ executablePath: findChromium(), handleSIGTERM: false });
}

/** A tab that notes every task of over 50 ms in `longTasks`. */
export async function openTab(browser: Browser, { token }: Server) {
  const page = await browser.newPage({
    viewport: { width: 1440, height: 950 },
    extraHTTPHeaders: { Authorization: `Bearer ${token}` },
  });
  await page.addInitScript(
    `window.longTasks = []; new PerformanceObserver((list) => longTasks.push(...list.getEntries().map((task) => task.duration))).observe({ type: "longtask" })`,
  );
  return Object.assign(page, { longestTask: () => page.evaluate<number>("Math.max(0, ...longTasks.splice(0))") });
}

/** Opens an event stream, and never reads from it. */
export function stalledStream({ origin, token }: Server) {
  const { hostname, port, host } = new URL(origin);
  const socket = connect(Number(port), hostname).on("error", () => {});
  socket.write(`GET /api/v1/events HTTP/1.1\r\nHost: ${host}\r\nAuthorization: Bearer ${token}\r\n\r\n`);
  return socket.pause();
}
