{{- $ports := include "eqn.ports" . | fromYaml }}
{{- $calls := include "eqn.calls" . | fromYaml }}
{{- $network := .Values.network }}
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  {{- include "eqn.metadata" (list . "default-deny") | nindent 2 }}
spec:
  podSelector:
    matchLabels:
      {{- include "eqn.releaseSelector" . | nindent 6 }}
  policyTypes: [Ingress, Egress]
{{- $names := keys .Values.services | sortAlpha }}
{{- if .Values.gateway.enabled }}{{ $names = append $names "gateway" }}{{ end }}
{{- range $name := $names }}
{{- $traced := and $.Values.traces.endpoint (ne $name "gateway") }}
{{- $callees := get $calls $name | default list }}
{{- $remote := and (eq $name "generation") (eq $.Values.generation.engine "openai") }}
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  {{- include "eqn.metadata" (list $ $name) | nindent 2 }}
spec:
  podSelector:
    matchLabels:
      {{- include "eqn.selector" (list $ $name) | nindent 6 }}
  policyTypes: [Ingress, Egress]
  {{- /* Probes need no rule: a pod's own node can always reach it. */}}
  ingress:
    {{- if eq $name "negotiation" }}
    - from: {{ toJson $network.callers }}
      ports: [{protocol: TCP, port: {{ $ports.negotiation }}}]
    {{- else if and (eq $name "gateway") $network.webhooks }}
    - from: {{ toJson $network.webhooks }}
      ports: [{protocol: TCP, port: {{ $ports.web }}}]
    {{- end }}
    {{- range $caller, $called := $calls }}
    {{- if has $name $called }}
    - from:
        - podSelector:
            matchLabels:
              {{- include "eqn.selector" (list $ $caller) | nindent 14 }}
      ports: [{protocol: TCP, port: {{ get $ports $name }}}]
    {{- end }}
    {{- end }}
    {{- with $network.prometheus }}
    - from: {{ toJson . }}
      ports: [{protocol: TCP, port: {{ $ports.metrics }}}]
    {{- end }}
  egress:
    {{- range $callees }}
    - to:
        - podSelector:
            matchLabels:
              {{- include "eqn.selector" (list $ .) | nindent 14 }}
      ports: [{protocol: TCP, port: {{ get $ports . }}}]
    {{- end }}
    {{- if eq $name "negotiation" }}
    {{- include "eqn.egress" $network.database | nindent 4 }}
    {{- else if eq $name "gateway" }}
    {{- range $network.providers }}
    {{- include "eqn.egress" . | nindent 4 }}
    {{- end }}
    {{- end }}
    {{- if $remote }}
    {{- include "eqn.egress" $network.modelServer | nindent 4 }}
    {{- end }}
    {{- if $traced }}
    {{- include "eqn.egress" $network.traces | nindent 4 }}
    {{- end }}
    {{- if or $callees $remote $traced }}
    {{- include "eqn.dnsEgress" $ | nindent 4 }}
    {{- end }}
{{- end }}
