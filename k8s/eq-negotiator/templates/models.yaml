{{- $models := .Values.models }}
{{- if not $models.existingClaim }}
apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  {{- include "eqn.metadata" (list . "models") | nindent 2 }}
  annotations:
    helm.sh/resource-policy: keep
spec:
  accessModes: [{{ $models.accessMode }}]
  {{- with $models.storageClass }}
  storageClassName: {{ . }}
  {{- end }}
  resources:
    requests: {storage: {{ $models.size }}}
{{- end }}
{{- if $models.loader }}
{{- $this := list . "model-loader" }}
---
# The only pod that can write to the model volume. It runs only while load-models.sh does.
apiVersion: apps/v1
kind: Deployment
metadata:
  {{- include "eqn.metadata" $this | nindent 2 }}
spec:
  replicas: 0
  selector:
    matchLabels:
      {{- include "eqn.selector" $this | nindent 6 }}
  template:
    metadata:
      labels:
        {{- include "eqn.selector" $this | nindent 8 }}
        {{- include "eqn.labels" . | nindent 8 }}
      annotations: {{ toJson .Values.pods.annotations }}
    spec:
      serviceAccountName: {{ .Release.Name }}-services
      terminationGracePeriodSeconds: 1
      {{- include "eqn.podSettings" . | nindent 6 }}
      {{- include "eqn.placement" (list . "emotion") | nindent 6 }}
      containers:
        - name: model-loader
          image: {{ quote .Values.images.cpu }}
          command: [sleep, infinity]
          workingDir: /models
          {{- include "eqn.containerSettings" . | nindent 10 }}
          resources:
            requests: {cpu: 100m, memory: 128Mi}
            limits: {cpu: 1, memory: 1Gi}
          volumeMounts:
            - {name: models, mountPath: /models}
      volumes:
        - {name: models, persistentVolumeClaim: {claimName: {{ include "eqn.modelClaim" . }}}}
{{- end }}
