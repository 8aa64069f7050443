# Generation on one NVIDIA GPU a replica: Qwen3-4B-Instruct-2507 in 4 bits.
# It needs NVIDIA's device plugin. Nothing here has been measured on a GPU.
generation:
  engine: local
  gpu: {enabled: true}

services:
  generation:
    # With one replica and no spare GPU, replies are templates while a rollout loads the model.
    replicas: {min: 1, max: 4}
    startupSeconds: 900
    # Unmeasured: room for the 8 GB of stored weights, which pass through memory at load.
    resources:
      requests: {cpu: 2, memory: 12Gi}
      limits: {cpu: 4, memory: 16Gi}
