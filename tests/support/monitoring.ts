import { readFileSync } from "node:fs";
import { join } from "node:path";
import { json } from "node:stream/consumers";
import { expect, onTestFinished } from "vitest";
import { ensureAlertmanager, ensurePrometheus } from "@/lab/binaries/tools";
import { freePorts } from "@/lab/processes/ports";
import { folderWith } from "./folder";
import { serve } from "./servers";

/** For `expect.poll`, as the rules themselves wait. */
export const PATIENT = { timeout: 180_000, interval: 500 };

/** The shipped rules, on a faster clock: a minute takes 4 s, and a day 1 s. */
const hastenedRules = () =>
  readFileSync("deploy/alerts.yaml", "utf8")
    .replace(/(?<=for: |\[)(\d+)m\b/g, (_, minutes) => `${minutes * 4}s`)
    .replace(/interval: \w+/, "interval: 1s")
    .replace("24 * 3600", "1");

const hastenedExample = (urlFile) =>
  readFileSync("deploy/alertmanager.yaml", "utf8")
    .replace(/(group_wait|group_interval): \w+/g, "$1: 1s")
    .replace(/api_url_file: \S+/, `api_url_file: ${urlFile}`);

async function startOnLoopback(processes, name, program, args) {
  const address = `127.0.0.1:${(await freePorts(1))[0]}`;
  processes.start(name, program, [...args, `--web.listen-address=${address}`]);
  onTestFinished(() => processes.stop(name));
  const state = () =>
    fetch(`http://${address}/-/ready`).then(
      ({ status }) => status,
      () => processes.log(name),
    );
  await expect.poll(state).toBe(200);
  return address;
}

/** Alertmanager with the shipped example. `posts` has the attachment of each message that Slack would have got. */
export async function startAlertmanager(processes) {
  const posts = [];
  const slack = await serve(async (request, response) => {
    posts.push(...(await json(request)).attachments);
    response.end("ok");
  });
  const folder = folderWith({ "config.yaml": hastenedExample(join(folderWith({ url: slack.url }), "url")) });
  const address = await startOnLoopback(processes, "alertmanager", ensureAlertmanager(), [
    `--config.file=${folder}/config.yaml`,
    `--storage.path=${folder}`,
    "--cluster.listen-address=",
  ]);
  return { address, posts };
}

/** Prometheus with the shipped rules, scraping these ports of loopback. */
export async function startPrometheus(processes, ports, alertmanager) {
  const config = {
    global: { scrape_interval: "1s" },
    rule_files: ["rules.yaml"],
    scrape_configs: [{ job_name: "fairlead", static_configs: [{ targets: ports.map((port) => `127.0.0.1:${port}`) }] }],
    alerting: { alertmanagers: [{ static_configs: [{ targets: [alertmanager.address] }] }] },
  };
  const folder = folderWith({ "config.yaml": JSON.stringify(config), "rules.yaml": hastenedRules() });
  const address = await startOnLoopback(processes, "prometheus", ensurePrometheus(), [
    `--config.file=${folder}/config.yaml`,
    `--storage.tsdb.path=${folder}/data`,
    "--rules.alert.resend-delay=10s",
  ]);
  async function get(path, parameters) {
    const answer = await (await fetch(`http://${address}/api/v1/${path}?${new URLSearchParams(parameters)}`)).json();
    if (answer.status !== "success") throw new Error(`${answer.error}, for ${JSON.stringify(parameters)}`);
    return answer.data;
  }
  const query = async (expression) => (await get("query", { query: expression })).result;
  return {
    get,
    query,
    valuesOf: async (expression) => (await query(expression)).map(({ value }) => Number(value[1])),
  };
}
