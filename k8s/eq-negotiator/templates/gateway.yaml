{{- /* The gateway is only a caller of the public API, so it gets no mesh certificate. */}}
{{- define "eqn.gatewayFile" -}}
{{ .Values.gateway.config }}

[web]
host = "0.0.0.0"
port = {{ (include "eqn.ports" . | fromYaml).web }}
{{- with .Values.gateway.publicUrl }}
public_url = {{ quote . }}
{{- end }}
{{- if .Values.secrets.gatewayTls }}
cert = "/etc/eqn/tls/tls.crt"
key = "/etc/eqn/tls/tls.key"
{{- else }}
behind_proxy = true
{{- end }}
{{ end }}

{{- if .Values.gateway.enabled }}
{{- $gateway := .Values.gateway }}
{{- $secrets := .Values.secrets }}
{{- $rollout := .Values.rollout }}
{{- $ports := include "eqn.ports" . | fromYaml }}
{{- $this := list . "gateway" }}
{{- $file := include "eqn.gatewayFile" . }}
{{- $health := dict "path" "/healthz" "port" "web" "scheme" (ternary "HTTP" "HTTPS" (empty $secrets.gatewayTls)) }}
{{- /* A send may take 40 seconds, and its report 12. One that is cut off has an unknown outcome. */}}
{{- $shutdown := max $rollout.shutdownSeconds 60 }}
{{- /* The listener closes last, and a provider waits 15 seconds for a webhook. */}}
{{- $grace := add $rollout.drainSeconds $shutdown 20 }}
{{- $folders := dict "tls" $secrets.gatewayTls "client" $secrets.gatewayClient }}
apiVersion: v1
kind: ConfigMap
metadata:
  {{- include "eqn.metadata" $this | nindent 2 }}
data:
  gateway.toml: {{ toJson $file }}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  {{- include "eqn.metadata" $this | nindent 2 }}
spec:
  replicas: {{ $gateway.replicas }}
  minReadySeconds: {{ $rollout.settleSeconds }}
  progressDeadlineSeconds: {{ add $grace $gateway.startupSeconds $rollout.settleSeconds 600 }}
  strategy:
    type: RollingUpdate
    rollingUpdate: {maxSurge: 1, maxUnavailable: 0}
  selector:
    matchLabels:
      {{- include "eqn.selector" $this | nindent 6 }}
  template:
    metadata:
      labels:
        {{- include "eqn.selector" $this | nindent 8 }}
        {{- include "eqn.labels" . | nindent 8 }}
      {{- /* The file is read only at start. */}}
      annotations: {{ set (deepCopy .Values.pods.annotations) "checksum/config" (sha256sum $file) | toJson }}
    spec:
      serviceAccountName: {{ .Release.Name }}-services
      terminationGracePeriodSeconds: {{ $grace }}
      {{- include "eqn.podSettings" . | nindent 6 }}
      {{- include "eqn.placement" $this | nindent 6 }}
      {{- include "eqn.spread" $this | nindent 6 }}
      containers:
        - name: gateway
          image: {{ quote .Values.images.cpu }}
          command: [eqn]
          args: [serve, gateway]
          {{- include "eqn.containerSettings" . | nindent 10 }}
          env:
            - {name: EQN_GATEWAY, value: /etc/eqn/gateway/gateway.toml}
            - {name: EQN_HOST, value: 0.0.0.0}
            - {name: EQN_METRICS_PORT, value: "{{ $ports.metrics }}"}
            - {name: EQN_SHUTDOWN_SECONDS, value: "{{ $shutdown }}"}
            - {name: EQN_LOG_FORMAT, value: {{ .Values.logs.format }}}
            - {name: EQN_LOG_LEVEL, value: {{ .Values.logs.level }}}
            {{- /* In full, as the server's certificate names it. */}}
            - name: EQN_NEGOTIATION_ADDRESS
              value: "dns:///{{ .Release.Name }}-negotiation.{{ .Release.Namespace }}.svc:{{ $ports.negotiation }}"
            - name: EQN_API_KEY
              valueFrom: {secretKeyRef: {name: {{ include "eqn.secret" (list . "gatewayKey") | quote }}, key: key}}
            - {name: EQN_SERVER_CA, value: /etc/eqn/server-ca/ca.crt}
            {{- if $secrets.gatewayClient }}
            - {name: EQN_CLIENT_CERT, value: /etc/eqn/client/tls.crt}
            - {name: EQN_CLIENT_KEY, value: /etc/eqn/client/tls.key}
            {{- end }}
          ports:
            - {name: web, containerPort: {{ $ports.web }}}
            - {name: metrics, containerPort: {{ $ports.metrics }}}
          {{- /* An idle gateway exits at once, before a proxy has learnt to send webhooks elsewhere. */}}
          lifecycle:
            preStop:
              exec: {command: [sleep, "{{ $rollout.drainSeconds }}"]}
          startupProbe:
            httpGet: {{ toJson $health }}
            periodSeconds: 5
            timeoutSeconds: 5
            failureThreshold: {{ div (add $gateway.startupSeconds 4) 5 }}
          readinessProbe:
            httpGet: {{ toJson $health }}
            periodSeconds: 5
            timeoutSeconds: 5
            failureThreshold: 3
          livenessProbe:
            httpGet: {{ toJson $health }}
            periodSeconds: 10
            timeoutSeconds: 10
            failureThreshold: 6
          resources:
            {{- toYaml $gateway.resources | nindent 12 }}
          volumeMounts:
            - {name: tmp, mountPath: /tmp}
            - {name: gateway, mountPath: /etc/eqn/gateway, readOnly: true}
            - {name: server-ca, mountPath: /etc/eqn/server-ca, readOnly: true}
            {{- range $folder, $secret := $folders }}
            {{- if $secret }}
            - {name: {{ $folder }}, mountPath: /etc/eqn/{{ $folder }}, readOnly: true}
            {{- end }}
            {{- end }}
            {{- /* Numbered, since a volume's name is narrower than a Secret's. */}}
            {{- range $number, $secret := $secrets.providers }}
            - {name: provider-{{ $number }}, mountPath: /etc/eqn/secrets/{{ $secret }}, readOnly: true}
            {{- end }}
      volumes:
        - {name: tmp, emptyDir: {sizeLimit: 1Gi}}
        - {name: gateway, configMap: {name: {{ .Release.Name }}-gateway}}
        - name: server-ca
          secret:
            secretName: {{ $secrets.serverCa | default (include "eqn.secret" (list . "tls")) | quote }}
            defaultMode: 0440
            {{- /* The same Secret may hold the server's private key. */}}
            items: [{key: ca.crt, path: ca.crt}]
        {{- range $folder, $secret := $folders }}
        {{- if $secret }}
        - {name: {{ $folder }}, secret: {secretName: {{ quote $secret }}, defaultMode: 0440}}
        {{- end }}
        {{- end }}
        {{- range $number, $secret := $secrets.providers }}
        - {name: provider-{{ $number }}, secret: {secretName: {{ quote $secret }}, defaultMode: 0440}}
        {{- end }}
---
apiVersion: v1
kind: Service
metadata:
  {{- include "eqn.metadata" $this | nindent 2 }}
spec:
  selector:
    {{- include "eqn.selector" $this | nindent 4 }}
  ports:
    - {name: web, port: {{ $ports.web }}, targetPort: web, appProtocol: {{ lower $health.scheme }}}
    - {name: metrics, port: {{ $ports.metrics }}, targetPort: metrics}
---
{{ include "eqn.budget" $this }}
{{- if $gateway.ingress.enabled }}
{{- $host := (urlParse $gateway.publicUrl).hostname | lower }}
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  {{- include "eqn.metadata" $this | nindent 2 }}
  annotations: {{ toJson $gateway.ingress.annotations }}
spec:
  {{- with $gateway.ingress.className }}
  ingressClassName: {{ . }}
  {{- end }}
  tls:
    - hosts: [{{ quote $host }}]
      {{- with $gateway.ingress.tlsSecret }}
      secretName: {{ quote . }}
      {{- end }}
  rules:
    - host: {{ quote $host }}
      http:
        paths:
          - path: /
            pathType: Prefix
            backend:
              service: {name: {{ .Release.Name }}-gateway, port: {name: web}}
{{- end }}
{{- end }}
