# Defaults. Add a variant (values-gpu.yaml, values-cpu.yaml or values-vllm.yaml), and then your
# site's values, of which k8s/examples/site.yaml is the least. With no variant, replies use
# approved wording only.

images:
  # Required. Whole references, with a tag or a digest.
  cpu: ""
  # Required for generation on a GPU.
  cuda: ""
  pullPolicy: IfNotPresent
  pullSecrets: []

# All traffic is denied but what is named here, and the services' calls to each other.
# Each list holds NetworkPolicy peers: a namespaceSelector or podSelector with matchLabels, or an
# ipBlock no wider than /8 (/32 in IPv6). A port is the one on the pod, not on its Service.
network:
  # Required. Who may call the negotiation service.
  callers: []
  # Who may read /metrics.
  prometheus: []
  # Required.
  database: {to: [], port: 5432}
  # For NodeLocal DNSCache, give its address; on OpenShift, openshift-dns and port 5353.
  # A resolver that forwards to the internet is itself a way out.
  dns:
    to:
      - namespaceSelector: {matchLabels: {kubernetes.io/metadata.name: kube-system}}
        podSelector: {matchLabels: {k8s-app: kube-dns}}
    port: 53
  # Required with generation.engine=openai.
  modelServer: {to: [], port: 8000}
  # Required with traces.endpoint.
  traces: {to: [], port: 4317}
  # Required with gateway.publicUrl. Who may reach the gateway's listener: your ingress controller.
  webhooks: []
  # Where the gateway may connect, each as {to: […], port: 993}: the mail server, the SMS provider
  # and the alerts' webhook. Only here may an ipBlock be of any width.
  providers: []

# Names of Secrets that you make before installing; k8s/make-secrets.sh writes the first five.
# Keys and certificates toward callers and between services, and the access file, are read again
# when they change. After changing any other, restart the pods.
secrets:
  # `url`: postgresql://USER:PASSWORD@HOST/NAME. Default: RELEASE-database.
  database: ""
  # `key`: 32 characters or more. Never change or lose it. Default: RELEASE-hash-key.
  hashKey: ""
  # `access.toml`, from `eqn keys add`. Default: RELEASE-access.
  access: ""
  # `tls.crt` and `tls.key`, shown to callers. Default: RELEASE-tls.
  tls: ""
  # The prefix of five, one a service, each with `tls.crt` (naming RELEASE-SERVICE), `tls.key` and
  # `ca.crt`. Default: RELEASE-mesh, so RELEASE-mesh-audit and so on.
  mesh: ""

  # Optional, each with a `ca.crt`. The database must show a certificate from this authority:
  databaseCa: ""
  # Every caller must show a certificate from this one:
  clientCa: ""
  # Trusted for an https model server or trace collector:
  siteCa: ""
  # Optional. `key`: the model server's API key.
  modelServerKey: ""

  # The rest are for the gateway. `key`: an API key with the integration role, whose tenant it
  # serves. Default: RELEASE-gateway-key.
  gatewayKey: ""
  # `ca.crt`: the authority that signed `tls`. Nothing else in it is mounted. Default: `tls` itself.
  serverCa: ""
  # Required with clientCa. `tls.crt` and `tls.key`, which it shows to the negotiation service.
  gatewayClient: ""
  # Optional. `tls.crt` and `tls.key` for its listener. Without them, your proxy calls it in plain HTTP.
  gatewayTls: ""
  # Passwords, tokens and authorities for gateway.config, mounted as /etc/eqn/secrets/SECRET/KEY.
  # A password or token is read at each use.
  providers: []

# Give an issuer, as {name: …, kind: Issuer}, and cert-manager fills `secrets.tls` or `secrets.mesh`.
certManager:
  tlsIssuer: {}
  # Other names by which callers know the service.
  dnsNames: []
  # It must sign nothing else, and supply ca.crt.
  meshIssuer: {}

# Policy files by tenant, `default` among them: --set-file policy.default=policy.toml
# With none, settings.EQN_PROFILE applies, or else the US consumer profile. A change restarts the
# negotiation service.
policy: {}

# A file from `eqn train strategy`: --set-file strategyParameters=strategy.json
strategyParameters: ""
# A trained policy's folder on the model volume, such as strategies/credit. It then concedes.
strategyAdapter: ""

# The volume that models are read from, as ORG/NAME/. No pod ever downloads one.
models:
  # With none, the chart makes a claim, and leaves it when uninstalled.
  existingClaim: ""
  storageClass: ""
  # ReadWriteOnce suits a single node only.
  accessMode: ReadWriteMany
  size: 20Gi
  # A Deployment of no pods, through which k8s/load-models.sh fills the volume.
  loader: true

generation:
  # template, local or openai.
  engine: template
  # A name on the model volume, or on the model server. Default: by device.
  model: ""
  # The OpenAI-compatible server, ending in /v1.
  url: ""
  # Replies that a replica generates at once.
  batchSize: 16
  gpu:
    enabled: false
    # Whether a rollout may start a new replica, on a spare GPU, before it stops an old one.
    spare: false
    # For nodes whose default runtime is not NVIDIA's.
    runtimeClassName: ""

# encoder, or in-context, in which the local chat model scores emotions.
emotionMethod: encoder

# A service is autoscaled if its max is above its min. Each also takes a nodeSelector and
# tolerations. A model runs on as many threads as its CPU limit.
# Memory follows the resident sizes noted, measured on x86-64: a request covers the peak, and
# a limit leaves room above it.
services:
  negotiation:
    # Each replica holds 8 database connections.
    replicas: {min: 2, max: 6}
    # How long a pod may take to start before it is restarted.
    startupSeconds: 180
    # 167 MiB at start; 261 serving, with a peak of 337.
    resources:
      requests: {cpu: 500m, memory: 512Mi}
      limits: {cpu: 2, memory: 1Gi}
  emotion:
    replicas: {min: 2, max: 8}
    startupSeconds: 300
    # 1,125 MiB while loading; about 800 serving.
    resources:
      requests: {cpu: 1, memory: 1280Mi}
      limits: {cpu: 2, memory: 2Gi}
  strategy:
    replicas: {min: 2, max: 4}
    startupSeconds: 60
    # 71 MiB.
    resources:
      requests: {cpu: 250m, memory: 128Mi}
      limits: {cpu: 1, memory: 256Mi}
  generation:
    replicas: {min: 2, max: 2}
    startupSeconds: 60
    # 56 MiB at start, with no model in the pod.
    resources:
      requests: {cpu: 250m, memory: 128Mi}
      limits: {cpu: 1, memory: 512Mi}
  audit:
    replicas: {min: 2, max: 8}
    startupSeconds: 300
    # 1,154 MiB while loading; about 830 serving.
    resources:
      requests: {cpu: 1, memory: 1280Mi}
      limits: {cpu: 2, memory: 2Gi}

# Sends and receives e-mail and SMS for one tenant; see k8s/examples/gateway.yaml. It also takes a
# nodeSelector and tolerations.
gateway:
  enabled: false
  # Its file, without [web]: --set-file gateway.config=gateway.toml. A change restarts it.
  config: ""
  # The https address at which the SMS provider and debtors' mail programs reach it.
  publicUrl: ""
  # An Ingress for publicUrl's host. With no tlsSecret, the controller shows its own certificate.
  ingress:
    enabled: false
    className: ""
    tlsSecret: ""
    annotations: {}
  # A channel's per_second applies to each replica, so this is not autoscaled.
  replicas: 2
  startupSeconds: 60
  # 104 MiB with both channels imported; not measured under load.
  resources:
    requests: {cpu: 100m, memory: 256Mi}
    limits: {cpu: 1, memory: 1Gi}

autoscaling:
  # Of the CPU request. It needs metrics-server.
  cpuPercent: 70
  # Requests waiting for each generation replica. It needs k8s/examples/prometheus-adapter.yaml.
  queueDepth: 2

# The first two must add up to more than the cluster's DNS cache time, usually 30 seconds, so that
# callers can find a new pod before the old one goes.
rollout:
  # How long a new pod is ready before an old one is told to stop.
  settleSeconds: 30
  # How long a stopping pod still takes calls.
  drainSeconds: 15
  # How long its calls then have to finish. A turn that is cut off resumes on another replica.
  shutdownSeconds: 25

# The Service for callers.
service:
  type: ClusterIP
  port: 50051
  annotations: {}

pods:
  # The user and group. null where the cluster assigns them, as OpenShift does.
  user: 10001
  annotations: {}
  nodeSelector: {}
  tolerations: []
  priorityClassName: ""
  # Node labels over which each service's replicas are spread where possible. Add
  # topology.kubernetes.io/zone only if every node has it.
  spreadOver: [kubernetes.io/hostname]

# Added to every resource and pod.
labels: {}

logs:
  format: json
  # info logs a line a call.
  level: info

traces:
  # An OTLP/gRPC collector, as http(s)://HOST:PORT.
  endpoint: ""
  share: 0.1

monitoring:
  # These two need the Prometheus Operator, and the labels that its Prometheus selects by.
  serviceMonitor: false
  alerts: false
  labels: {}
  interval: 15s
  # A ConfigMap for Grafana's sidecar.
  dashboards: false
  dashboardLabels: {grafana_dashboard: "1"}

# Tuning from docs/settings.md, given to all five services, such as {EQN_MAX_CONCURRENT_TURNS: 128}.
# The schema lists what may be set.
settings: {}
