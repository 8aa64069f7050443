# E-mail and SMS. Give this after site.yaml, with --set-file gateway.config=gateway.toml
gateway:
  enabled: true
  publicUrl: https://messages.bank.example
  ingress: {enabled: true, tlsSecret: messages-tls}

secrets:
  providers: [mailbox, twilio]

network:
  webhooks:
    - namespaceSelector: {matchLabels: {kubernetes.io/metadata.name: ingress}}
  providers:
    - {to: [{ipBlock: {cidr: 192.0.2.25/32}}], port: 465}
    - {to: [{ipBlock: {cidr: 192.0.2.25/32}}], port: 993}
    # For a provider with no fixed addresses: any but private and link-local ones.
    - to:
        - ipBlock:
            cidr: 0.0.0.0/0
            except: [10.0.0.0/8, 100.64.0.0/10, 169.254.0.0/16, 172.16.0.0/12, 192.168.0.0/16]
      port: 443
