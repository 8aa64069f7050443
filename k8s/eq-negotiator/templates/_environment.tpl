{{/* What each component is told, and which files it is given. All take (list $ NAME). */}}

{{- define "eqn.env" -}}
{{- $ := first . }}
{{- $name := last . }}
{{- $values := $.Values }}
{{- $ports := include "eqn.ports" $ | fromYaml -}}
- {name: EQN_HOST, value: 0.0.0.0}
- {name: EQN_PORT, value: "{{ get $ports $name }}"}
- {name: EQN_HEALTH_PORT, value: "{{ $ports.health }}"}
- {name: EQN_METRICS_PORT, value: "{{ $ports.metrics }}"}
- {name: EQN_DRAIN_SECONDS, value: "{{ $values.rollout.drainSeconds }}"}
- {name: EQN_SHUTDOWN_SECONDS, value: "{{ $values.rollout.shutdownSeconds }}"}
- {name: EQN_LOG_FORMAT, value: {{ $values.logs.format }}}
- {name: EQN_LOG_LEVEL, value: {{ $values.logs.level }}}
- {name: EQN_MESH_CERT, value: /etc/eqn/mesh/tls.crt}
- {name: EQN_MESH_KEY, value: /etc/eqn/mesh/tls.key}
- {name: EQN_MESH_CA, value: /etc/eqn/mesh/ca.crt}
{{- range get (include "eqn.calls" $ | fromYaml) $name | default list }}
- {name: EQN_{{ upper . }}_ADDRESS, value: "dns:///{{ $.Release.Name }}-{{ . }}:{{ get $ports . }}"}
{{- end }}
{{- if include "eqn.hasModel" . }}
- {name: EQN_MODELS, value: /models}
- name: EQN_THREADS
  valueFrom: {resourceFieldRef: {resource: limits.cpu}}
{{- end }}
{{- if has $name (list "negotiation" "emotion") }}
- {name: EQN_EMOTION_METHOD, value: {{ $values.emotionMethod }}}
{{- end }}
{{- if eq $name "negotiation" }}
{{ include "eqn.negotiationEnv" $ }}
{{- else if eq $name "generation" }}
{{ include "eqn.generationEnv" $ }}
{{- else if and (eq $name "strategy") $values.strategyParameters }}
- {name: EQN_STRATEGY_PARAMETERS, value: /etc/eqn/strategy/strategy.json}
{{- end }}
{{- if and $values.strategyAdapter (eq $name "strategy") }}
- {name: EQN_STRATEGY, value: learned}
{{- end }}
{{- with $values.traces.endpoint }}
- {name: EQN_OTLP_ENDPOINT, value: {{ quote . }}}
- {name: EQN_TRACE_SHARE, value: "{{ $values.traces.share }}"}
{{- end }}
{{- if $values.secrets.siteCa }}
- {name: SSL_CERT_FILE, value: /etc/eqn/site-ca/ca.crt}
- {name: GRPC_DEFAULT_SSL_ROOTS_FILE_PATH, value: /etc/eqn/site-ca/ca.crt}
{{- end }}
{{- range $setting, $value := $values.settings }}
- {name: {{ $setting }}, value: {{ quote $value }}}
{{- end }}
{{- end }}

{{- define "eqn.databaseEnv" -}}
- name: EQN_DB
  valueFrom: {secretKeyRef: {name: {{ include "eqn.secret" (list . "database") }}, key: url}}
{{- if .Values.secrets.databaseCa }}
- {name: PGSSLMODE, value: verify-full}
- {name: PGSSLROOTCERT, value: /etc/eqn/database-ca/ca.crt}
{{- end }}
{{- end }}

{{- define "eqn.negotiationEnv" -}}
{{ include "eqn.databaseEnv" . }}
- name: EQN_HASH_KEY
  valueFrom: {secretKeyRef: {name: {{ include "eqn.secret" (list . "hashKey") }}, key: key}}
- {name: EQN_ACCESS, value: /etc/eqn/access/access.toml}
- {name: EQN_TLS_CERT, value: /etc/eqn/tls/tls.crt}
- {name: EQN_TLS_KEY, value: /etc/eqn/tls/tls.key}
{{- if .Values.secrets.clientCa }}
- {name: EQN_TLS_CLIENT_CA, value: /etc/eqn/client-ca/ca.crt}
{{- end }}
{{- if .Values.policy }}
- {name: EQN_POLICY, value: /etc/eqn/policy}
{{- end }}
{{- end }}

{{- define "eqn.generationEnv" -}}
{{- $generation := .Values.generation -}}
- {name: EQN_ENGINE, value: {{ $generation.engine }}}
- {name: EQN_BATCH_SIZE, value: "{{ $generation.batchSize }}"}
{{- with $generation.model }}
- {name: EQN_MODEL, value: {{ quote . }}}
{{- end }}
{{- with .Values.strategyAdapter }}
- {name: EQN_STRATEGY_ADAPTER, value: "/models/{{ . }}"}
{{- end }}
{{- if eq $generation.engine "local" }}
{{- /* Never "auto": a pod that cannot see its GPU must fail, not crawl. */}}
- {name: EQN_DEVICE, value: {{ ternary "cuda" "cpu" $generation.gpu.enabled }}}
{{- else if eq $generation.engine "openai" }}
- {name: EQN_OPENAI_URL, value: {{ quote $generation.url }}}
{{- with .Values.secrets.modelServerKey }}
- name: EQN_OPENAI_API_KEY
  valueFrom: {secretKeyRef: {name: {{ . }}, key: key}}
{{- end }}
{{- end }}
{{- end }}

{{- define "eqn.hasModel" -}}
{{- $values := (first .).Values }}
{{- $generates := and (eq (last .) "generation") (or (eq $values.generation.engine "local") $values.strategyAdapter) }}
{{- if or $generates (has (last .) (list "emotion" "audit")) }}true{{ end }}
{{- end }}

{{/* Folders under /etc/eqn, each with its Secret's name, or nothing if it has none. */}}
{{- define "eqn.secretFolders" -}}
{{- $ := first . }}
{{- $name := last . }}
{{- if ne $name "migrate" }}
mesh: {{ include "eqn.secret" (list $ "mesh") }}-{{ $name }}
site-ca: {{ $.Values.secrets.siteCa }}
{{- end }}
{{- if has $name (list "negotiation" "migrate") }}
database-ca: {{ $.Values.secrets.databaseCa }}
{{- end }}
{{- if eq $name "negotiation" }}
tls: {{ include "eqn.secret" (list $ "tls") }}
access: {{ include "eqn.secret" (list $ "access") }}
client-ca: {{ $.Values.secrets.clientCa }}
{{- end }}
{{- end }}

{{/* Whole folders: a file mounted by subPath never sees a rotation. */}}
{{- define "eqn.volumeMounts" -}}
- {name: tmp, mountPath: /tmp}
{{- range $folder, $secret := include "eqn.secretFolders" . | fromYaml }}
{{- if $secret }}
- {name: {{ $folder }}, mountPath: /etc/eqn/{{ $folder }}, readOnly: true}
{{- end }}
{{- end }}
{{- if and (eq (last .) "negotiation") (first .).Values.policy }}
- {name: policy, mountPath: /etc/eqn/policy, readOnly: true}
{{- end }}
{{- if and (eq (last .) "strategy") (first .).Values.strategyParameters }}
- {name: strategy, mountPath: /etc/eqn/strategy, readOnly: true}
{{- end }}
{{- if include "eqn.hasModel" . }}
- {name: models, mountPath: /models, readOnly: true}
{{- end }}
{{- end }}

{{- define "eqn.volumes" -}}
{{- $ := first . -}}
- {name: tmp, emptyDir: {sizeLimit: 1Gi}}
{{- range $folder, $secret := include "eqn.secretFolders" . | fromYaml }}
{{- if $secret }}
- {name: {{ $folder }}, secret: {secretName: {{ $secret }}, defaultMode: 0440}}
{{- end }}
{{- end }}
{{- if and (eq (last .) "negotiation") $.Values.policy }}
- {name: policy, configMap: {name: {{ $.Release.Name }}-policy}}
{{- end }}
{{- if and (eq (last .) "strategy") $.Values.strategyParameters }}
- {name: strategy, configMap: {name: {{ $.Release.Name }}-strategy}}
{{- end }}
{{- if include "eqn.hasModel" . }}
- {name: models, persistentVolumeClaim: {claimName: {{ include "eqn.modelClaim" $ }}, readOnly: true}}
{{- end }}
{{- end }}
