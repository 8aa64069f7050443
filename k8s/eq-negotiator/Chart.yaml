apiVersion: v2
name: eq-negotiator
description: On-premises debt negotiation by text, as five gRPC services.
type: application
version: 0.1.0
appVersion: 0.1.0
# The first in which gRPC probes are stable.
kubeVersion: ">=1.27.0-0"
