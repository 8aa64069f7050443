{{- range $name, $service := .Values.services }}
{{- $this := list $ $name }}
---
{{ include "eqn.budget" $this }}
{{- if gt (int $service.replicas.max) (int $service.replicas.min) }}
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  {{- include "eqn.metadata" $this | nindent 2 }}
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: {{ $.Release.Name }}-{{ $name }}}
  minReplicas: {{ $service.replicas.min }}
  maxReplicas: {{ $service.replicas.max }}
  metrics:
    {{- if and (eq $name "generation") (ne $.Values.generation.engine "template") }}
    - type: Pods
      pods:
        metric:
          name: eqn_queue_depth
          selector: {matchLabels: {queue: generation}}
        target: {type: AverageValue, averageValue: "{{ $.Values.autoscaling.queueDepth }}"}
    {{- else }}
    - type: Resource
      resource:
        name: cpu
        target: {type: Utilization, averageUtilization: {{ $.Values.autoscaling.cpuPercent }}}
    {{- end }}
  {{- /* A replica is slow to start, so give them up slowly. */}}
  behavior:
    scaleUp:
      stabilizationWindowSeconds: 60
    scaleDown:
      stabilizationWindowSeconds: 600
      policies: [{type: Pods, value: 1, periodSeconds: 120}]
{{- end }}
{{- end }}
