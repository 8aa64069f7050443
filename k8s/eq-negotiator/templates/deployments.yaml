{{- $ports := include "eqn.ports" . | fromYaml }}
{{- $rollout := .Values.rollout }}
{{- $gpu := .Values.generation.gpu }}
{{- $grace := add $rollout.drainSeconds $rollout.shutdownSeconds 10 }}
apiVersion: v1
kind: ServiceAccount
metadata:
  {{- include "eqn.metadata" (list . "services") | nindent 2 }}
automountServiceAccountToken: false
{{- range $name, $service := .Values.services }}
{{- $this := list $ $name }}
{{- $onGpu := include "eqn.onGpu" $this }}
{{- $resources := deepCopy $service.resources }}
{{- if $onGpu }}{{ $_ := set $resources.limits "nvidia.com/gpu" 1 }}{{ end }}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  {{- include "eqn.metadata" $this | nindent 2 }}
spec:
  {{- if eq (int $service.replicas.min) (int $service.replicas.max) }}
  replicas: {{ $service.replicas.min }}
  {{- end }}
  minReadySeconds: {{ $rollout.settleSeconds }}
  {{- /* The last term is for pulling the image. */}}
  progressDeadlineSeconds: {{ add $grace $service.startupSeconds $rollout.settleSeconds 600 }}
  strategy:
    type: RollingUpdate
    {{- if and $onGpu (not $gpu.spare) }}
    rollingUpdate: {maxSurge: 0, maxUnavailable: 1}
    {{- else }}
    rollingUpdate: {maxSurge: 1, maxUnavailable: 0}
    {{- end }}
  selector:
    matchLabels:
      {{- include "eqn.selector" $this | nindent 6 }}
  template:
    metadata:
      labels:
        {{- include "eqn.selector" $this | nindent 8 }}
        {{- include "eqn.labels" $ | nindent 8 }}
      {{- $annotations := deepCopy $.Values.pods.annotations }}
      {{- if eq $name "negotiation" }}
      {{- /* A policy is read only at start. */}}
      {{- $_ := set $annotations "checksum/policy" (toJson $.Values.policy | sha256sum) }}
      {{- else if eq $name "strategy" }}
      {{- $_ := set $annotations "checksum/parameters" (sha256sum $.Values.strategyParameters) }}
      {{- end }}
      annotations: {{ toJson $annotations }}
    spec:
      serviceAccountName: {{ $.Release.Name }}-services
      terminationGracePeriodSeconds: {{ $grace }}
      {{- include "eqn.podSettings" $ | nindent 6 }}
      {{- include "eqn.placement" $this | nindent 6 }}
      {{- if and $onGpu $gpu.runtimeClassName }}
      runtimeClassName: {{ $gpu.runtimeClassName }}
      {{- end }}
      {{- include "eqn.spread" $this | nindent 6 }}
      containers:
        - name: {{ $name }}
          image: {{ if $onGpu }}{{ quote $.Values.images.cuda }}{{ else }}{{ quote $.Values.images.cpu }}{{ end }}
          command: [eqn]
          args: [serve, {{ $name }}]
          {{- include "eqn.containerSettings" $ | nindent 10 }}
          env:
            {{- include "eqn.env" $this | nindent 12 }}
          ports:
            - {name: grpc, containerPort: {{ get $ports $name }}}
            - {name: health, containerPort: {{ $ports.health }}}
            - {name: metrics, containerPort: {{ $ports.metrics }}}
          {{- /* The kubelet's gRPC probes speak no TLS and take no port by name. */}}
          startupProbe:
            grpc: {port: {{ $ports.health }}, service: live}
            periodSeconds: 5
            timeoutSeconds: 5
            failureThreshold: {{ div (add $service.startupSeconds 4) 5 }}
          readinessProbe:
            grpc: {port: {{ $ports.health }}}
            periodSeconds: 5
            timeoutSeconds: 5
            failureThreshold: 3
          livenessProbe:
            grpc: {port: {{ $ports.health }}, service: live}
            periodSeconds: 10
            timeoutSeconds: 10
            failureThreshold: 6
          resources:
            {{- toYaml $resources | nindent 12 }}
          volumeMounts:
            {{- include "eqn.volumeMounts" $this | nindent 12 }}
      volumes:
        {{- include "eqn.volumes" $this | nindent 8 }}
{{- end }}
