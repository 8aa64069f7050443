{{- $monitoring := .Values.monitoring }}
{{- if $monitoring.serviceMonitor }}
apiVersion: monitoring.coreos.com/v1
kind: ServiceMonitor
metadata:
  {{- include "eqn.metadata" (list . "metrics") | nindent 2 }}
    {{- with $monitoring.labels }}{{ toYaml . | nindent 4 }}{{ end }}
spec:
  selector:
    matchLabels:
      {{- include "eqn.releaseSelector" . | nindent 6 }}
  endpoints:
    - port: metrics
      interval: {{ $monitoring.interval }}
      {{- /* Our series have a `service` label of their own. */}}
      honorLabels: true
      relabelings:
        - {action: replace, targetLabel: job, replacement: eq-negotiator}
        - action: replace
          targetLabel: component
          sourceLabels: [__meta_kubernetes_pod_label_app_kubernetes_io_component]
        - {action: labeldrop, regex: service}
{{- end }}
{{- if $monitoring.alerts }}
---
apiVersion: monitoring.coreos.com/v1
kind: PrometheusRule
metadata:
  {{- include "eqn.metadata" (list . "alerts") | nindent 2 }}
    {{- with $monitoring.labels }}{{ toYaml . | nindent 4 }}{{ end }}
spec:
  {{- .Files.Get "alerts/rules.yaml" | nindent 2 }}
{{- end }}
{{- if $monitoring.dashboards }}
---
apiVersion: v1
kind: ConfigMap
metadata:
  {{- include "eqn.metadata" (list . "dashboards") | nindent 2 }}
    {{- with $monitoring.dashboardLabels }}{{ toYaml . | nindent 4 }}{{ end }}
data:
  {{- /* Grafana's sidecar keeps every chart's files in one folder. */}}
  {{- range $path, $json := .Files.Glob "dashboards/*.json" }}
  eq-negotiator-{{ base $path }}: {{ toString $json | toJson }}
  {{- end }}
{{- end }}
