// A connection to HOST:PORT, the script's first argument, using nothing of EQ-Negotiator but its protos.
// Set EQN_API_KEY and EQN_SERVER_CA if the server needs them.
import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";

import grpc from "@grpc/grpc-js";
import protoLoader from "@grpc/proto-loader";

const { EQN_API_KEY, EQN_SERVER_CA } = process.env;
const { CANCELLED, DEADLINE_EXCEEDED, RESOURCE_EXHAUSTED, UNAVAILABLE } = grpc.status;
export const RETRIED = [CANCELLED, DEADLINE_EXCEEDED, RESOURCE_EXHAUSTED, UNAVAILABLE];

const protos = protoLoader.loadSync("eq_negotiator/v1/negotiation_service.proto", {
  includeDirs: [fileURLToPath(new URL("../../protos", import.meta.url))],
  enums: String,
  longs: String,
});
const { NegotiationService } = grpc.loadPackageDefinition(protos).eq_negotiator.v1;
export const client = new NegotiationService(
  process.argv[2] ?? "127.0.0.1:50051",
  EQN_SERVER_CA ? grpc.credentials.createSsl(readFileSync(EQN_SERVER_CA)) : grpc.credentials.createInsecure(),
  {
    // Debtors' messages must not follow a proxy variable out of the building.
    "grpc.enable_http_proxy": 0,
    // A server that dies closes no connection; only an unanswered ping shows it.
    "grpc.keepalive_time_ms": 10_000,
    "grpc.keepalive_timeout_ms": 15_000,
    // gRPC otherwise waits up to two minutes to notice that the server is back.
    "grpc.max_reconnect_backoff_ms": 1000,
  },
);
export const metadata = new grpc.Metadata();
if (EQN_API_KEY) metadata.set("authorization", `Bearer ${EQN_API_KEY}`);
