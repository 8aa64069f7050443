# Generation by a vLLM server on your premises, which sees debtors' messages.
# Change the address, the model and network.modelServer to your own.
# secrets.modelServerKey holds its key.
generation:
  engine: openai
  url: http://vllm.vllm.svc:8000/v1
  model: Qwen/Qwen3-4B-Instruct-2507
  # Streams that each replica keeps open to the server.
  batchSize: 64

network:
  modelServer:
    to:
      - namespaceSelector: {matchLabels: {kubernetes.io/metadata.name: vllm}}
    port: 8000
