// Replays debtors' messages at a fixed rate, as k6 times it. See crosscheck.py.
import exec from "k6/execution";
import { Trend } from "k6/metrics";
import grpc from "k6/net/grpc";

const plan = JSON.parse(open(__ENV.PLAN));
const client = new grpc.Client();
const turns = new Trend("turn_milliseconds");
let connected = false;

export const options = {
  summaryTrendStats: ["count", "avg", "p(50)", "p(95)"],
  scenarios: {
    turns: {
      executor: "constant-arrival-rate",
      rate: plan.rate,
      duration: `${plan.seconds}s`,
      preAllocatedVUs: 8,
    },
  },
};

export default function () {
  const call = plan.calls[exec.scenario.iterationInTest];
  if (!call) return;
  if (!connected) client.connect(plan.address, { plaintext: true, reflect: true });
  connected = true;
  const started = Date.now();
  const { status } = client.invoke(`eq_negotiator.v1.NegotiationService/${call.method}`, call.request);
  if (status === grpc.StatusOK) turns.add(Date.now() - started);
}

export function handleSummary(data) {
  return { stdout: JSON.stringify(data.metrics.turn_milliseconds.values) };
}
