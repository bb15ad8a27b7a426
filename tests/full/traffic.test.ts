import { expect, test } from "vitest";
import { CAN_ROUTE, nodeNetwork, podNetwork } from "../support/kube-proxy";
import { EU, pathOf, US, useLab } from "../support/lab";

const lab = useLab({ members: [EU, US] });

test.runIf(CAN_ROUTE)(
  "a request to the cluster IP fails before Sync, and reaches the remote Pod after it",
  async () => {
    const app = await lab.deploy({ pods: { [EU]: 1 }, serviceIn: [EU, US] });
    await app.share({ providers: [EU], consumers: [US], gate: false });
    const { podIP } = (await app.pods(EU))[0].status;
    const { clusterIP } = (await lab.api(US).get("Service", app.id.namespace, app.id.name)).spec;
    const pods = await podNetwork(lab);
    await pods.answerAt([`${podIP}:8080`]);
    const node = await nodeNetwork(lab, US, pods);
    const callService = () => node.caughtUp().then(() => node.call(`http://${clusterIP}`));

    expect(await callService()).toEqual({ failed: 1 });
    expect(await node.call(`http://${podIP}:8080`)).toEqual({ [podIP]: 1 });
    expect((await lab.run("sync", pathOf(app))).code).toBe(0);
    expect(await callService()).toEqual({ [podIP]: 1 });
    await lab.run("sync", pathOf(app), "--stop");
    expect(await callService()).toEqual({ failed: 1 });
  },
);
