{{/* Helpers that concern one component take (list $ NAME). */}}

{{- define "eqn.ports" -}}
negotiation: 50051
emotion: 50052
strategy: 50053
generation: 50054
audit: 50055
web: 8081
health: 8086
metrics: 9464
{{- end }}

{{/* Who calls whom. Both the address settings and the network policies follow from this. */}}
{{- define "eqn.calls" -}}
negotiation: [emotion, strategy, generation, audit]
{{- if eq .Values.emotionMethod "in-context" }}
emotion: [generation]
{{- end }}
{{- if .Values.strategyAdapter }}
strategy: [generation]
{{- end }}
{{- if .Values.gateway.enabled }}
gateway: [negotiation]
{{- end }}
{{- end }}

{{- define "eqn.releaseSelector" -}}
app.kubernetes.io/name: {{ .Chart.Name }}
app.kubernetes.io/instance: {{ .Release.Name }}
{{- end }}

{{- define "eqn.selector" -}}
{{ include "eqn.releaseSelector" (first .) }}
app.kubernetes.io/component: {{ last . }}
{{- end }}

{{- define "eqn.metadata" -}}
{{- $ := first . -}}
name: {{ $.Release.Name }}-{{ last . }}
namespace: {{ $.Release.Namespace }}
labels:
  {{- include "eqn.selector" . | nindent 2 }}
  {{- include "eqn.labels" $ | nindent 2 }}
{{- end }}

{{- define "eqn.labels" -}}
app.kubernetes.io/version: {{ .Chart.AppVersion | quote }}
app.kubernetes.io/managed-by: {{ .Release.Service }}
{{- with .Values.labels }}
{{ toYaml . }}
{{- end }}
{{- end }}

{{/* The name of one of `secrets`; by default, the one that make-secrets.sh gives it. */}}
{{- define "eqn.secret" -}}
{{- $ := first . -}}
{{ get $.Values.secrets (last .) | default (printf "%s-%s" $.Release.Name (kebabcase (last .))) }}
{{- end }}

{{- define "eqn.onGpu" -}}
{{ if and (eq (last .) "generation") (first .).Values.generation.gpu.enabled }}true{{ end }}
{{- end }}

{{- define "eqn.podSettings" -}}
automountServiceAccountToken: false
{{- /* Otherwise a Service named "eqn" would set EQN_PORT to a URL. */}}
enableServiceLinks: false
securityContext:
  runAsNonRoot: true
  seccompProfile: {type: RuntimeDefault}
  {{- with .Values.pods.user }}
  runAsUser: {{ int64 . }}
  runAsGroup: {{ int64 . }}
  fsGroup: {{ int64 . }}
  {{- end }}
{{- with .Values.images.pullSecrets }}
imagePullSecrets:
  {{- range . }}
  - name: {{ . }}
  {{- end }}
{{- end }}
{{- with .Values.pods.priorityClassName }}
priorityClassName: {{ . }}
{{- end }}
{{- end }}

{{- define "eqn.containerSettings" -}}
imagePullPolicy: {{ .Values.images.pullPolicy }}
terminationMessagePolicy: FallbackToLogsOnError
securityContext:
  allowPrivilegeEscalation: false
  readOnlyRootFilesystem: true
  capabilities: {drop: [ALL]}
{{- end }}

{{- define "eqn.placement" -}}
{{- $ := first . }}
{{- $service := get $.Values.services (last .) | default $.Values.gateway }}
{{- $tolerations := concat $.Values.pods.tolerations ($service.tolerations | default list) }}
{{- if include "eqn.onGpu" . }}
{{- $tolerations = append $tolerations (dict "key" "nvidia.com/gpu" "operator" "Exists" "effect" "NoSchedule") }}
{{- end -}}
nodeSelector: {{ merge (dict) ($service.nodeSelector | default dict) $.Values.pods.nodeSelector | toJson }}
tolerations: {{ $tolerations | default list | toJson }}
{{- end }}

{{- define "eqn.spread" -}}
topologySpreadConstraints:
  {{- range (first .).Values.pods.spreadOver }}
  - topologyKey: {{ . }}
    maxSkew: 1
    whenUnsatisfiable: ScheduleAnyway
    matchLabelKeys: [pod-template-hash]
    labelSelector:
      matchLabels:
        {{- include "eqn.selector" $ | nindent 8 }}
  {{- end }}
{{- end }}

{{- define "eqn.budget" -}}
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  {{- include "eqn.metadata" . | nindent 2 }}
spec:
  maxUnavailable: 1
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels:
      {{- include "eqn.selector" . | nindent 6 }}
{{- end }}

{{- define "eqn.modelClaim" -}}
{{ .Values.models.existingClaim | default (printf "%s-models" .Release.Name) }}
{{- end }}

{{/* An egress rule for one of `network`'s destinations. */}}
{{- define "eqn.egress" -}}
- to: {{ toJson .to }}
  ports: [{protocol: TCP, port: {{ .port }}}]
{{- end }}

{{- define "eqn.dnsEgress" -}}
{{- with .Values.network.dns -}}
- to: {{ toJson .to }}
  ports: [{protocol: UDP, port: {{ .port }}}, {protocol: TCP, port: {{ .port }}}]
{{- end }}
{{- end }}
