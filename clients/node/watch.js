// Prints every event as a line of JSON, and reconnects through outages without missing one.
// Usage: node watch.js [HOST:PORT [AFTER_SEQUENCE]]
import { setTimeout as sleep } from "node:timers/promises";

import { RETRIED, client, metadata } from "./connection.js";

let afterSequence = process.argv[3] ?? "0";
for (;;) {
  try {
    for await (const { event } of client.watchEvents({ afterSequence }, metadata)) {
      console.log(JSON.stringify(event));
      afterSequence = event.sequence;
    }
  } catch (error) {
    if (!RETRIED.includes(error.code)) throw error;
  }
  await sleep(1000);
}
