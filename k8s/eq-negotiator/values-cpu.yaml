# Generation on CPUs: SmolLM2-360M-Instruct with the shipped adapter, in 8 bits.
generation:
  engine: local
  batchSize: 8

services:
  generation:
    replicas: {min: 2, max: 8}
    startupSeconds: 600
    # 2,512 MiB while loading; 1,536 after 8 conversations. The prefix cache then grows to 2 GiB,
    # and 8 full contexts would take 2.5 GiB more: those two are calculated, not measured.
    resources:
      requests: {cpu: 4, memory: 4Gi}
      limits: {cpu: 4, memory: 7Gi}
