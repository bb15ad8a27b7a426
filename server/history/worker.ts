// The history's thread. It is a bundle of its own, and the only one that loads SQLite.
import { parentPort, workerData } from "node:worker_threads";
import { createBirpc } from "birpc";
import { Keeper } from "./keeper";

createBirpc(new Keeper(workerData), {
  post: (message) => parentPort?.postMessage(message),
  on: (listener) => parentPort?.on("message", listener),
});
