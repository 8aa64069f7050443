{{- /* What values.schema.json cannot check, or could not explain. This renders nothing. */}}
{{- $generation := .Values.generation }}
{{- $network := .Values.network }}
{{- $remote := eq $generation.engine "openai" }}
{{- $gateway := .Values.gateway }}
{{- $gatewayFile := regexReplaceAll `(?m)(^|\s)#.*$` $gateway.config "" }}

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
{{- if $gateway.enabled }}
{{- $_ := set $needs "gateway.config (the gateway's file of channels)" (trim $gatewayFile) }}
{{- if regexMatch `(?m)^\s*(\[\s*(email|twilio)\b|webhook\s*=)` $gatewayFile }}
{{- $_ := set $needs "network.providers (where the gateway may connect)" $network.providers }}
{{- end }}
{{- if or $gateway.ingress.enabled (regexMatch `(?m)^\s*\[\s*twilio\b` $gatewayFile) }}
{{- $_ := set $needs "gateway.publicUrl (where webhooks are sent)" $gateway.publicUrl }}
{{- end }}
{{- if $gateway.publicUrl }}
{{- $_ := set $needs "network.webhooks (the proxy in front of the gateway)" $network.webhooks }}
{{- end }}
{{- if .Values.secrets.clientCa }}
{{- $_ := set $needs "secrets.gatewayClient (secrets.clientCa asks every caller for a certificate)" .Values.secrets.gatewayClient }}
{{- end }}
{{- range $number, $provider := $network.providers }}
{{- $_ := set $needs (printf "network.providers[%d].to (where that provider is)" $number) $provider.to }}
{{- end }}
{{- end }}
{{- $missing := list }}
{{- range $what, $given := $needs }}
{{- if not $given }}{{ $missing = append $missing $what }}{{ end }}
{{- end }}
{{- with $missing }}
{{- fail (printf "set %s" (join "; " .)) }}
{{- end }}

{{- /* network.providers may be wider, since a hosted provider's addresses change. */}}
{{- range concat $network.callers $network.webhooks $network.prometheus $network.dns.to $network.database.to $network.modelServer.to $network.traces.to }}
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

{{- if $gateway.enabled }}
{{- if regexMatch `(?m)^\s*(\[\s*web\s*\]|web\s*[.=])` $gatewayFile }}
{{- fail "gateway.config: leave out [web], which the chart writes from gateway.publicUrl and secrets.gatewayTls" }}
{{- end }}
{{- $how := "name a Secret in secrets.providers, and use /etc/eqn/secrets/SECRET/KEY" }}
{{- if regexMatch `\benv\s*=\s*["']` $gatewayFile }}
{{- fail (printf "gateway.config: a secret must be a file here, not env; %s" $how) }}
{{- end }}
{{- /* The gateway would refuse it too, but only after it had reached a ConfigMap. */}}
{{- if regexMatch `\b(password|(auth_)?token|(api_key_)?secret)\s*=\s*["']` (regexReplaceAll `"[^"\n]*"` $gatewayFile `""`) }}
{{- fail (printf "gateway.config holds a secret itself; %s" $how) }}
{{- end }}
{{- range regexFindAll `\b(file|ca)\s*=\s*["'][^"']*` $gatewayFile -1 }}
{{- $path := regexReplaceAll `^[^"']*["']` . "" }}
{{- if not (and (eq (dir (dir $path)) "/etc/eqn/secrets") (has (base (dir $path)) $.Values.secrets.providers)) }}
{{- fail (printf "gateway.config: %s is not mounted; %s" $path $how) }}
{{- end }}
{{- end }}
{{- if and $gateway.ingress.enabled (trimAll "/" (urlParse $gateway.publicUrl).path) }}
{{- fail "gateway.ingress cannot strip a path, so give gateway.publicUrl a host of its own" }}
{{- end }}
{{- end }}
