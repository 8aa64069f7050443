// Negotiates a payment plan.
// Usage: node negotiate.js [HOST:PORT]
import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { promisify } from "node:util";

import { RETRIED, client, metadata } from "./connection.js";

const PATIENCE_MS = 120_000;

// Every request has an idempotency key, so repeating it is safe.
async function call(method, request) {
  const deadline = Date.now() + PATIENCE_MS;
  for (let wait = 250; Date.now() < deadline; wait = Math.min(2 * wait, 4000)) {
    try {
      const response = await promisify(client[method]).call(client, request, metadata, { deadline });
      if (response.turn?.state !== "TURN_STATE_PENDING") return response;
    } catch (error) {
      if (!RETRIED.includes(error.code)) throw error;
    }
    await sleep(wait);
  }
  throw new Error(`${method} got no answer`);
}

function deliver({ reply }) {
  if (reply?.delivery === "DELIVERY_RELEASED") console.log(`Agent:  ${reply.text}`);
}

const id = randomUUID();
let { negotiation, turn } = await call("createNegotiation", {
  idempotencyKey: id,
  negotiation: {
    debtorId: `customer-${id}`,
    accountId: `loan-${id}`,
    channel: "CHANNEL_CHAT",
    identityConfirmed: true,
    account: { creditorName: "Harbor Bank", balance: { currencyCode: "USD", amount: "900.00" } },
    mandate: { maxPlanDays: 365 },
  },
});
deliver(turn);

for (const [number, text] of ["I can only afford $200 a month", "Yes"].entries()) {
  console.log(`Debtor: ${text}`);
  ({ turn } = await call("sendMessage", { name: negotiation.name, text, idempotencyKey: `${number}` }));
  deliver(turn);
}

console.log(turn.status);
for (const { amount, dueDate } of turn.offer?.terms.payments ?? []) console.log(dueDate, amount.amount);
client.close();
