{{- $ports := include "eqn.ports" . | fromYaml }}
# For callers that take one address.
apiVersion: v1
kind: Service
metadata:
  name: {{ .Release.Name }}
  namespace: {{ .Release.Namespace }}
  labels:
    {{- include "eqn.releaseSelector" . | nindent 4 }}
    {{- include "eqn.labels" . | nindent 4 }}
  annotations: {{ toJson .Values.service.annotations }}
spec:
  type: {{ .Values.service.type }}
  {{- if ne .Values.service.type "ClusterIP" }}
  {{- /* Keeps each caller's own address, which network.callers is checked against. */}}
  externalTrafficPolicy: Local
  {{- end }}
  selector:
    {{- include "eqn.selector" (list . "negotiation") | nindent 4 }}
  ports:
    - {name: grpc, port: {{ .Values.service.port }}, targetPort: grpc}
{{- range $name, $_ := .Values.services }}
---
# Headless: a cluster IP would pin each gRPC connection to one replica.
apiVersion: v1
kind: Service
metadata:
  {{- include "eqn.metadata" (list $ $name) | nindent 2 }}
spec:
  clusterIP: None
  selector:
    {{- include "eqn.selector" (list $ $name) | nindent 4 }}
  ports:
    - {name: grpc, port: {{ get $ports $name }}, targetPort: grpc}
    - {name: metrics, port: {{ $ports.metrics }}, targetPort: metrics}
{{- end }}
