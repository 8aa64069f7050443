images: {pullSecrets: [registry]}
network:
  prometheus:
    - namespaceSelector: {matchLabels: {kubernetes.io/metadata.name: monitoring}}
  traces:
    to:
      - namespaceSelector: {matchLabels: {kubernetes.io/metadata.name: tracing}}
secrets:
  database: postgres
  mesh: internal
  databaseCa: postgres-ca
  clientCa: callers-ca
  siteCa: bank-ca
  modelServerKey: vllm
  gatewayClient: gateway-client
  gatewayTls: gateway-tls
certManager:
  tlsIssuer: {name: bank, kind: ClusterIssuer}
  meshIssuer: {name: mesh}
  dnsNames: [collections.bank.example]
models: {existingClaim: shared-models, loader: false}
generation:
  gpu: {spare: true, runtimeClassName: nvidia}
services:
  generation:
    replicas: {max: 6}
    nodeSelector: {pool: models}
    tolerations: [{key: models, operator: Exists}]
gateway:
  ingress: {className: public, annotations: {bank.example/pool: edge}}
  nodeSelector: {pool: edge}
  tolerations: [{key: edge, operator: Exists}]
service:
  type: LoadBalancer
  port: 443
  annotations: {bank.example/pool: internal}
pods:
  user: null
  annotations: {bank.example/owner: collections}
  nodeSelector: {pool: general}
  tolerations: [{key: regulated, value: "yes", effect: NoSchedule}]
  priorityClassName: important
  spreadOver: [kubernetes.io/hostname, topology.kubernetes.io/zone]
labels: {cost-centre: "4711"}
traces: {endpoint: "https://collector.tracing.svc:4317", share: 1}
monitoring:
  serviceMonitor: true
  alerts: true
  dashboards: true
  labels: {release: prometheus}
settings: {EQN_MAX_CONCURRENT_TURNS: 128}
