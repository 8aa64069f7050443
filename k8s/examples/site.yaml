# What every site must say. Copy this, and give it to helm after a variant's values file.
images:
  cpu: registry.bank.example/eq-negotiator:0.1.0-cpu
  cuda: registry.bank.example/eq-negotiator:0.1.0-cuda

network:
  callers:
    - namespaceSelector: {matchLabels: {kubernetes.io/metadata.name: sms-gateway}}
  database:
    to:
      - ipBlock: {cidr: 192.0.2.10/32}
