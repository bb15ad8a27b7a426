import { expect, test } from "vitest";
import { scene } from "@/tests/support/scene";
import { messageFor, planIn } from "@/tests/support/scene-traffic";
import { progressOf } from "./pod-status";
import { verdictOfTest } from "./wording";
import { progressOfWork } from "./work";

const plan = planIn(scene({ pods: { a: 2, c: 1 } }));
const own = (state) => ({ containerStatuses: [{ name: "probe", state }] });
const ended = (message, reason = "Completed") => own({ terminated: { reason, message } });
const sentence = (observed) => observed && String(verdictOfTest({ consumer: "b", ...plan.circumstances, ...observed }));
const verdictOn = (status) => sentence(progressOf(plan, status).result);

test.each([
  [{}, "All answered from b: the name, the cluster IP and the Pods of a and c."],
  [{ dns: "not-found 3" }, "DNS failed in b: cart.shop.svc was not found."],
  [{ dns: "resolved 3 10.96.0.99" }, "DNS failed in b: cart.shop.svc resolved to 10.96.0.99, and not to 10.96.0.10."],
  [{ front: "refused" }, /^In b the Pods answered and the cluster IP did not, on port 80: kube-proxy/],
  [{ front: "timeout", c: "timeout" }, /^Connections from b to the Pods of c timed out: [^.]*\.$/],
  [{ a: "no-route", c: "no-route" }, /^Connections from b to the Pods of a and c found no way/],
  [{ "10.10.0.2": "timeout" }, /^From b, 10.10.0.2 in a did not answer on port 8080, though the networks are joined/],
  [{ front: "refused", a: "refused" }, "Pods of a refused port 8080: nothing listens on the target port."],
])("the report %j ends in %s", (fails, expected) => {
  expect(verdictOn(ended(messageFor(plan, fails)))).toMatch(expected);
});

test("one failed try of the cluster IP is not blamed on kube-proxy alone", () => {
  expect(verdictOn(ended(messageFor(plan).replace("\n1 answered", "\n1 timeout")))).toMatch(
    /an endpoint that was not tried/,
  );
});

test("a report that lacks any one line is no result", () => {
  const lines = messageFor(plan).split("\n");
  for (const index of lines.keys())
    expect(verdictOn(ended(lines.toSpliced(index, 1).join("\n")))).toBe(
      "Could not test from b: the Pod gave no report.",
    );
});

test("the report counts while a sidecar keeps the Pod running, and a mesh's proxy proves little", () => {
  const beside = (name) => ({
    phase: "Running",
    containerStatuses: [{ name, state: { running: {} } }, ...ended(messageFor(plan)).containerStatuses],
  });
  expect(verdictOn(beside("log-shipper"))).toMatch(/^All answered/);
  expect(verdictOn(beside("istio-proxy"))).toMatch(/proves little: the sidecar istio-proxy/);
});

test.each([
  [own({ waiting: { reason: "ImagePullBackOff" } }), "the image cannot be pulled"],
  [own({ waiting: { reason: "InvalidImageName" } }), "the image cannot be pulled"],
  [own({ waiting: { reason: "CreateContainerConfigError" } }), "the Pod gave no report"],
  [ended("", "OOMKilled"), "the Pod gave no report"],
  [{ phase: "Failed", reason: "DeadlineExceeded" }, "the Pod gave no report"],
  [
    { conditions: [{ type: "PodScheduled", status: "False", reason: "Unschedulable" }] },
    "the Pod got no Node to run on",
  ],
])("%j could not test", (status, cause) => {
  expect(verdictOn(status)).toBe(`Could not test from b: ${cause}.`);
});

test("a Pod that is still on its way is waited for, and then named by how far it got", () => {
  const atDeadline = (progress) => [
    progress.result,
    sentence(progress.ifLast)?.slice("Could not test from b: ".length),
  ];
  expect(
    [
      progressOf(plan, { phase: "Pending" }),
      progressOf(plan, own({ waiting: { reason: "ContainerCreating" } })),
      progressOfWork(plan, undefined),
    ].map(atDeadline),
  ).toEqual([
    [undefined, "the Pod got no Node to run on."],
    [undefined, "the Pod did not finish in time."],
    [undefined, "Karmada did not report on the Pod in its Work."],
  ]);
});
