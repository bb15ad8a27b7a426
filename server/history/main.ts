// The process that holds the history's file. It is a bundle of its own, and the only one that loads SQLite.
import { createBirpc } from "birpc";
import { Keeper } from "./keeper";

createBirpc(new Keeper(JSON.parse(process.argv[2] ?? "")), {
  post: (message) => process.send?.(message, () => {}),
  on: (listener) => process.on("message", listener),
});

// Ctrl-C reaches this process too, while the console still has its last records to send. It ends when the console does.
for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => {});
