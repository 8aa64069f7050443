{{- /* What values.schema.json cannot check, or could not explain. This renders nothing. */}}
{{- $generation := .Values.generation }}
{{- $network := .Values.network }}
{{- $remote := eq $generation.engine "openai" }}

{{- if not (regexMatch "^[a-z][-a-z0-9]{0,44}$" .Release.Name) }}
{{- fail "the release's name must start with a letter, have no dot, and be 45 characters at most" }}
{{- end }}

{{- $needs := dict
  "images.cpu (the image built from k8s/Dockerfile.cpu)" .Values.images.cpu
  "network.callers (who may call the service)" $network.callers
  "network.database.to (where PostgreSQL is)" $network.database.to
  "network.dns.to (where the cluster's DNS is)" $network.dns.to }}
{{- if $generation.gpu.enabled }}
{{- $_ := set $needs "images.cuda (the image built from k8s/Dockerfile.cuda)" .Values.images.cuda }}
{{- end }}
{{- if $remote }}
{{- $_ := set $needs "generation.url (the model server's address)" $generation.url }}
{{- $_ := set $needs "generation.model (the name that the server knows it by)" $generation.model }}
{{- $_ := set $needs "network.modelServer.to (where the model server is)" $network.modelServer.to }}
{{- end }}
{{- if .Values.traces.endpoint }}
{{- $_ := set $needs "network.traces.to (where the collector is)" $network.traces.to }}
{{- end }}
{{- if .Values.monitoring.serviceMonitor }}
{{- $_ := set $needs "network.prometheus (who may scrape)" $network.prometheus }}
{{- end }}
{{- if .Values.policy }}
{{- $_ := set $needs "policy.default (for tenants without their own)" .Values.policy.default }}
{{- end }}
{{- $missing := list }}
{{- range $what, $given := $needs }}
{{- if not $given }}{{ $missing = append $missing $what }}{{ end }}
{{- end }}
{{- with $missing }}
{{- fail (printf "set %s" (join "; " .)) }}
{{- end }}

{{- range concat $network.callers $network.prometheus $network.dns.to $network.database.to $network.modelServer.to $network.traces.to }}
{{- with .ipBlock }}
{{- $widest := ternary 32 8 (contains ":" .cidr) }}
{{- if lt (splitList "/" .cidr | last | atoi) $widest }}
{{- fail (printf "network: %s is too wide; name your own addresses, /%d at the widest" .cidr $widest) }}
{{- end }}
{{- end }}
{{- end }}

{{- if ne $generation.engine "local" }}
{{- if $generation.gpu.enabled }}{{ fail "generation.gpu needs generation.engine=local" }}{{ end }}
{{- if eq .Values.emotionMethod "in-context" }}{{ fail "emotionMethod=in-context needs generation.engine=local" }}{{ end }}
{{- end }}

{{- if and .Values.policy .Values.settings.EQN_PROFILE }}
{{- fail "a policy file names its own profile, so leave out settings.EQN_PROFILE" }}
{{- end }}
{{- if and .Values.strategyAdapter .Values.settings.EQN_STRATEGY }}
{{- fail "strategyAdapter sets the strategy, so leave out settings.EQN_STRATEGY" }}
{{- end }}

{{- range $name, $service := .Values.services }}
{{- if lt (int $service.replicas.max) (int $service.replicas.min) }}
{{- fail (printf "services.%s.replicas: max is below min" $name) }}
{{- end }}
{{- end }}

{{- with .Values.certManager }}
{{- if and .meshIssuer (deepEqual .meshIssuer .tlsIssuer) }}
{{- fail "certManager.meshIssuer must sign nothing else, so tlsIssuer must be another" }}
{{- end }}
{{- end }}
