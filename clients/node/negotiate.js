// Negotiates a payment plan, using nothing of EQ-Negotiator but its protos.
// Usage: node negotiate.js [HOST:PORT], with EQN_API_KEY and EQN_SERVER_CA if the server needs them.
import { randomUUID } from "node:crypto";
import { readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";

import grpc from "@grpc/grpc-js";
import protoLoader from "@grpc/proto-loader";

const { EQN_API_KEY, EQN_SERVER_CA } = process.env;
const { CANCELLED, DEADLINE_EXCEEDED, RESOURCE_EXHAUSTED, UNAVAILABLE } = grpc.status;
const RETRIED = [CANCELLED, DEADLINE_EXCEEDED, RESOURCE_EXHAUSTED, UNAVAILABLE];
const PATIENCE_MS = 120_000;

const protos = protoLoader.loadSync("eq_negotiator/v1/negotiation_service.proto", {
  includeDirs: [fileURLToPath(new URL("../../protos", import.meta.url))],
  enums: String,
});
const { NegotiationService } = grpc.loadPackageDefinition(protos).eq_negotiator.v1;
const client = new NegotiationService(
  process.argv[2] ?? "127.0.0.1:50051",
  EQN_SERVER_CA ? grpc.credentials.createSsl(readFileSync(EQN_SERVER_CA)) : grpc.credentials.createInsecure(),
  // Debtors' messages must not follow a proxy variable out of the building.
  { "grpc.enable_http_proxy": 0 },
);
const metadata = new grpc.Metadata();
if (EQN_API_KEY) metadata.set("authorization", `Bearer ${EQN_API_KEY}`);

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
