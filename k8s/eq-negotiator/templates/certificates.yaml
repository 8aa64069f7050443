{{- with .Values.certManager.tlsIssuer }}
apiVersion: cert-manager.io/v1
kind: Certificate
metadata:
  {{- include "eqn.metadata" (list $ "tls") | nindent 2 }}
spec:
  secretName: {{ include "eqn.secret" (list $ "tls") }}
  issuerRef: {{ toJson . }}
  privateKey: {algorithm: ECDSA, rotationPolicy: Always}
  usages: [digital signature, server auth]
  dnsNames:
    - {{ $.Release.Name }}.{{ $.Release.Namespace }}.svc
    - {{ $.Release.Name }}-negotiation.{{ $.Release.Namespace }}.svc
    {{- range $.Values.certManager.dnsNames }}
    - {{ quote . }}
    {{- end }}
{{- end }}
{{- with $issuer := .Values.certManager.meshIssuer }}
{{- range $name, $_ := $.Values.services }}
---
apiVersion: cert-manager.io/v1
kind: Certificate
metadata:
  {{- include "eqn.metadata" (list $ $name) | nindent 2 }}
spec:
  secretName: {{ include "eqn.secret" (list $ "mesh") }}-{{ $name }}
  issuerRef: {{ toJson $issuer }}
  privateKey: {algorithm: ECDSA, rotationPolicy: Always}
  usages: [digital signature, server auth, client auth]
  dnsNames: [{{ $.Release.Name }}-{{ $name }}]
{{- end }}
{{- end }}
