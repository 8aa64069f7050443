{{- /*
Hooks run before the chart's other resources exist, so the Job brings its own account and network
policy. A failed Job stays, for its log, until the next attempt.
*/}}
{{- define "eqn.hook" -}}
{{ include "eqn.metadata" (list (first .) "migrate") }}
annotations:
  helm.sh/hook: pre-install,pre-upgrade
  helm.sh/hook-weight: "{{ last . }}"
  helm.sh/hook-delete-policy: before-hook-creation,hook-succeeded
{{- end }}
{{- $this := list . "migrate" }}
apiVersion: v1
kind: ServiceAccount
metadata:
  {{- include "eqn.hook" (list . 0) | nindent 2 }}
automountServiceAccountToken: false
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  {{- include "eqn.hook" (list . 0) | nindent 2 }}
spec:
  podSelector:
    matchLabels:
      {{- include "eqn.selector" $this | nindent 6 }}
  policyTypes: [Ingress, Egress]
  egress:
    {{- include "eqn.egress" .Values.network.database | nindent 4 }}
    {{- include "eqn.dnsEgress" . | nindent 4 }}
---
apiVersion: batch/v1
kind: Job
metadata:
  {{- include "eqn.hook" (list . 1) | nindent 2 }}
spec:
  backoffLimit: 3
  template:
    metadata:
      labels:
        {{- include "eqn.selector" $this | nindent 8 }}
        {{- include "eqn.labels" . | nindent 8 }}
      annotations: {{ toJson .Values.pods.annotations }}
    spec:
      restartPolicy: Never
      serviceAccountName: {{ .Release.Name }}-migrate
      {{- include "eqn.podSettings" . | nindent 6 }}
      {{- include "eqn.placement" (list . "negotiation") | nindent 6 }}
      containers:
        - name: migrate
          image: {{ quote .Values.images.cpu }}
          command: [eqn]
          args: [migrate]
          {{- include "eqn.containerSettings" . | nindent 10 }}
          env:
            {{- include "eqn.databaseEnv" . | nindent 12 }}
          resources:
            {{- toYaml .Values.services.negotiation.resources | nindent 12 }}
          volumeMounts:
            {{- include "eqn.volumeMounts" $this | nindent 12 }}
      volumes:
        {{- include "eqn.volumes" $this | nindent 8 }}
