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
