{{- with .Values.policy }}
apiVersion: v1
kind: ConfigMap
metadata:
  {{- include "eqn.metadata" (list $ "policy") | nindent 2 }}
data:
  {{- range $tenant, $text := . }}
  {{ $tenant }}.toml: {{ toJson $text }}
  {{- end }}
{{- end }}
{{- with .Values.strategyParameters }}
---
apiVersion: v1
kind: ConfigMap
metadata:
  {{- include "eqn.metadata" (list $ "strategy") | nindent 2 }}
data:
  strategy.json: {{ toJson . }}
{{- end }}
