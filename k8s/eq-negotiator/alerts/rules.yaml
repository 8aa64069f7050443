# An alert on a share also needs a least number of calls, so that one bad call on a quiet night
# wakes nobody. Route by `team`: operations, or compliance for those who work the handoff queue.
groups:
  - name: eq-negotiator.availability
    rules:
      # A series appears at its first use, and `increase` drops that first value, so one that is
      # new in the window is counted in full. WatchEvents ends by a deadline when all is well.
      - record: code:eqn_calls:increase10m
        expr: |
          sum by (job, namespace, service, code) (
            (
              max_over_time(eqn_rpc_duration_seconds_count{job="eq-negotiator", method!="WatchEvents"}[10m])
              unless last_over_time(eqn_rpc_duration_seconds_count{job="eq-negotiator"}[1h] offset 10m)
            )
            or increase(eqn_rpc_duration_seconds_count{job="eq-negotiator", method!="WatchEvents"}[10m])
          )

      # A deleted pod has no `up` at all, so this compares with the services seen in the last day.
      - alert: EqnServiceDown
        expr: |
          group by (namespace, component) (last_over_time(up{job="eq-negotiator"}[1d]))
          unless group by (namespace, component) (up{job="eq-negotiator"} == 1)
        for: 5m
        labels: {severity: critical, team: operations}
        annotations:
          summary: No replica of {{ $labels.component }} answers in {{ $labels.namespace }}.
          description: >-
            Read its pods' events and logs. Without negotiation no message or stop is taken; without
            emotion or strategy debtors get a holding reply; without generation or audit, templates.
            Without the gateway, no e-mail or text is sent or read.

      - alert: EqnServiceAbsent
        expr: |
          absent_over_time(up{job="eq-negotiator", component="negotiation"}[1d])
          or absent_over_time(up{job="eq-negotiator", component="emotion"}[1d])
          or absent_over_time(up{job="eq-negotiator", component="strategy"}[1d])
          or absent_over_time(up{job="eq-negotiator", component="generation"}[1d])
          or absent_over_time(up{job="eq-negotiator", component="audit"}[1d])
        for: 15m
        labels: {severity: critical, team: operations}
        annotations:
          summary: Prometheus has no target for {{ $labels.component }}, so its alerts cannot fire.
          description: >-
            Check that its pods were scheduled, and that Prometheus selects the ServiceMonitors.

      # An unready pod is still scraped and gets no calls, so no other alert would fire.
      - alert: EqnDatabaseUnwritable
        expr: |
          min by (namespace, pod) (eqn_database_writable{job="eq-negotiator"}) == 0
        for: 2m
        labels: {severity: critical, team: operations}
        annotations:
          summary: "{{ $labels.pod }} cannot write to its database, so it takes no message or stop."
          description: >-
            Its log says whether the database is full, read-only or out of reach. The pod turns
            ready again by itself once that is put right, and a restart does not help.

      - alert: EqnRestarting
        expr: |
          max by (namespace, component, pod) (changes(process_start_time_seconds{job="eq-negotiator"}[30m])) >= 2
        labels: {severity: warning, team: operations}
        annotations:
          summary: "{{ $labels.pod }} restarted {{ $value }} times in half an hour."
          description: >-
            Run `kubectl -n {{ $labels.namespace }} describe pod {{ $labels.pod }}`. If it was
            OOMKilled, raise its memory limit; otherwise read `kubectl logs --previous`.

      - alert: EqnErrors
        expr: |
          (sum by (namespace, service) (code:eqn_calls:increase10m{job="eq-negotiator", code=~"INTERNAL|DATA_LOSS|UNAVAILABLE|DEADLINE_EXCEEDED"}) >= 5)
          / sum by (namespace, service) (code:eqn_calls:increase10m{job="eq-negotiator"}) > 0.02
        for: 5m
        labels: {severity: critical, team: operations}
        annotations:
          summary: "{{ $value | humanizePercentage }} of calls to {{ $labels.service }} fail."
          description: >-
            Find the code under "Refusals and errors". INTERNAL leaves a stack in the log. For
            UNAVAILABLE, check negotiation's database and access file, or generation's model server.
            DATA_LOSS means that the database is damaged.

      - alert: EqnOverloaded
        expr: |
          (sum by (namespace, service) (code:eqn_calls:increase10m{job="eq-negotiator", code="RESOURCE_EXHAUSTED"}) >= 5)
          / sum by (namespace, service) (code:eqn_calls:increase10m{job="eq-negotiator"}) > 0.02
        for: 15m
        labels: {severity: warning, team: operations}
        annotations:
          summary: "{{ $labels.service }} refuses {{ $value | humanizePercentage }} of calls."
          description: >-
            Add replicas of the slowest stage. If negotiation refuses while "Turns in progress" is
            well under its limit, a tenant is over its calls_per_second in the access file.

      - alert: EqnFallingBack
        expr: |
          (sum by (namespace, cause) (increase(eqn_fallbacks_total{job="eq-negotiator", cause!="drafts_blocked"}[10m])) >= 5)
          / on (namespace) group_left
          sum by (namespace) (increase(eqn_turn_duration_seconds_count{job="eq-negotiator"}[10m])) > 0.05
        for: 5m
        labels: {severity: warning, team: operations}
        annotations:
          summary: "{{ $value | humanizePercentage }} of turns get no answer from {{ $labels.cause }}."
          description: >-
            Debtors get templates or holding replies, and callers see no error. Negotiation's log
            has the gRPC code. If the service is up, check its queue and the mesh certificates.

  - name: eq-negotiator.latency
    rules:
      - alert: EqnSlowTurns
        expr: |
          histogram_quantile(0.95, sum by (namespace, le) (rate(eqn_turn_duration_seconds_bucket{job="eq-negotiator"}[10m]))) > 10
          and sum by (namespace) (increase(eqn_turn_duration_seconds_count{job="eq-negotiator"}[10m])) >= 30
        for: 10m
        labels: {severity: warning, team: operations}
        annotations:
          summary: One turn in twenty takes over {{ $value | humanizeDuration }}.
          description: >-
            Find the stage under "Where a turn's time goes", and add replicas if its queue waits.

      # Generation is nearly all of a healthy turn, so EqnSlowTurns is its alert.
      - alert: EqnSlowStage
        expr: |
          histogram_quantile(0.95, sum by (namespace, stage, le) (rate(eqn_stage_duration_seconds_bucket{job="eq-negotiator", stage!="generation"}[10m]))) > 1
          and sum by (namespace, stage) (increase(eqn_stage_duration_seconds_count{job="eq-negotiator"}[10m])) >= 30
        for: 10m
        labels: {severity: warning, team: operations}
        annotations:
          summary: One turn in twenty spends over {{ $value | humanizeDuration }} in {{ $labels.stage }}.
          description: >-
            For storage, check PostgreSQL's locks and disk. For rules, give negotiation more CPU or
            replicas; for any other stage, the service of that name.

      # Comparing with the batch suits any batch size, and catches an engine that has stalled.
      - alert: EqnGenerationBacklog
        expr: |
          sum by (namespace) (avg_over_time(eqn_queue_depth{job="eq-negotiator", queue="generation"}[5m])) > 1
          > sum by (namespace) (avg_over_time(eqn_batch_size{job="eq-negotiator", queue="generation"}[5m]))
        for: 10m
        labels: {severity: warning, team: operations}
        annotations:
          summary: '{{ $value | printf "%.0f" }} replies wait for generation, more than it is writing.'
          description: >-
            Check whether the autoscaler is at its maximum, or new pods are waiting for a GPU.

      # PyTorch keeps what it has freed, so reserved memory says little.
      - alert: EqnGpuMemoryNearlyFull
        expr: |
          max by (namespace, pod) (eqn_gpu_memory_bytes{job="eq-negotiator", kind="allocated"})
          / max by (namespace, pod) (eqn_gpu_memory_bytes{job="eq-negotiator", kind="total"} > 0) > 0.9
        for: 10m
        labels: {severity: warning, team: operations}
        annotations:
          summary: "{{ $labels.pod }} uses {{ $value | humanizePercentage }} of its GPU's memory."
          description: >-
            When it runs out, it drops its prefix cache and then refuses requests. Lower
            EQN_BATCH_SIZE, or use a smaller model.

  - name: eq-negotiator.conduct
    rules:
      - alert: EqnUrgentHandoffWaiting
        expr: |
          max by (namespace) (eqn_handoff_wait_seconds{job="eq-negotiator", urgent="true"}) > 120
        labels: {severity: critical, team: compliance}
        annotations:
          summary: A debtor at risk of self-harm has waited {{ $value | humanizeDuration }} for a person.
          description: >-
            `eqn desk queue` lists it first. Take it with `eqn desk take NAME`, and follow your
            safeguarding procedure.

      - record: rule:eqn_audit_blocks:increase1h
        expr: |
          sum by (job, namespace, rule) (
            (
              max_over_time(eqn_audit_blocks_total{job="eq-negotiator"}[1h])
              unless last_over_time(eqn_audit_blocks_total{job="eq-negotiator"}[1h] offset 1h)
            )
            or increase(eqn_audit_blocks_total{job="eq-negotiator"}[1h])
          )

      # Some blocks are normal, so each rule's share of turns is compared with the day before.
      # `unless` lets a rule fire that had never blocked.
      - alert: EqnAuditBlocksRising
        expr: |
          sum by (namespace, rule) (rule:eqn_audit_blocks:increase1h{job="eq-negotiator"}) >= 20
          and on (namespace)
          sum by (namespace) (increase(eqn_turn_duration_seconds_count{job="eq-negotiator"}[1d] offset 1h)) >= 200
          unless (
            sum by (namespace, rule) (rule:eqn_audit_blocks:increase1h{job="eq-negotiator"})
            / on (namespace) group_left
            sum by (namespace) (increase(eqn_turn_duration_seconds_count{job="eq-negotiator"}[1h]))
            <=
            3 * sum by (namespace, rule) (increase(eqn_audit_blocks_total{job="eq-negotiator"}[1d] offset 1h))
            / on (namespace) group_left
            sum by (namespace) (increase(eqn_turn_duration_seconds_count{job="eq-negotiator"}[1d] offset 1h))
          )
        for: 15m
        labels: {severity: warning, team: compliance}
        annotations:
          summary: "{{ $labels.rule }} blocks over three times its usual share of drafts."
          description: >-
            No blocked draft was sent, but others like them may be passing. Read recent replies
            with `eqn record export`. If the model, adapter or policy changed, roll it back.

  # Every negotiation replica reports the server's gauges, with or without a gateway. The alerts on
  # them keep to namespaces where a gateway has had a channel in the last day.
  - name: eq-negotiator.delivery
    rules:
      - alert: EqnOutboxStalled
        expr: |
          max by (namespace) (eqn_outbox_age_seconds{job="eq-negotiator"}) > 900
          and on (namespace) last_over_time(eqn_gateway_inbound_lag_seconds{job="eq-negotiator"}[1d])
        for: 5m
        labels: {severity: warning, team: operations}
        annotations:
          summary: A message that is due has waited {{ $value | humanizeDuration }} for the gateway.
          description: >-
            If "Reports on sending" shows messages going out, raise the channel's per_second or add
            replicas. Otherwise read the gateway's log, and run `eqn gateway check` in its pod.

      # A message that bounces was first counted as sent.
      - alert: EqnSendsFailing
        expr: |
          sum by (namespace, channel) (increase(eqn_gateway_outcomes_total{job="eq-negotiator", outcome=~"try_again|failed|bad_address"}[30m])) >= 10
          > 0.2 * sum by (namespace, channel) (increase(eqn_gateway_outcomes_total{job="eq-negotiator", outcome="sent"}[30m]))
        for: 5m
        labels: {severity: warning, team: operations}
        annotations:
          summary: '{{ $value | printf "%.0f" }} sends by {{ $labels.channel }} failed in half an hour.'
          description: >-
            Find the outcome under "Reports on sending", and its cause with
            `eqn outbox list --state failed`. Many bad addresses suggest a stale file; other
            failures, that the provider is down or is filtering your messages.

      # The wait gives the gateway time to ask the provider.
      - alert: EqnOutcomesUnknown
        expr: |
          max by (namespace) (eqn_outbox_unknown{job="eq-negotiator"}) > 0
          and on (namespace) last_over_time(eqn_gateway_inbound_lag_seconds{job="eq-negotiator"}[1d])
        for: 15m
        labels: {severity: warning, team: compliance}
        annotations:
          summary: Messages that may or may not have gone are waiting for a person ({{ $value }}).
          description: >-
            None is sent again by itself. List them with `eqn outbox list --state unknown`, look for
            each in the provider's log, and record what you find with `eqn outbox resolve`.

      # The replicas read the same mailbox and account, so one that has caught up is enough.
      - alert: EqnInboundLagging
        expr: |
          min by (namespace, channel) (eqn_gateway_inbound_lag_seconds{job="eq-negotiator"}) > 300
        for: 5m
        labels: {severity: critical, team: operations}
        annotations:
          summary: Incoming {{ $labels.channel }} was last fetched {{ $value | humanizeDuration }} ago.
          description: >-
            A stop, or a message from someone at risk, may be unread. The gateway's log says whether
            the provider or the negotiation service is at fault. It catches up by itself afterwards.

      # One that fails is tried again after five minutes, so the window spans two tries.
      - alert: EqnStaffNotAlerted
        expr: |
          sum by (namespace) (increase(eqn_gateway_failed_alerts_total{job="eq-negotiator"}[11m])) > 0
        labels: {severity: critical, team: compliance}
        annotations:
          summary: The gateway could not tell the staff that a debtor may be at risk.
          description: >-
            Take the handoff now: `eqn desk queue` lists it first. Then have operations read the
            gateway's log, which says whether the webhook or the e-mail failed.

      - alert: EqnOutreachLagging
        expr: |
          max by (namespace) (eqn_outreach_lag_seconds{job="eq-negotiator"}) > 3600
          and on (namespace) last_over_time(eqn_gateway_inbound_lag_seconds{job="eq-negotiator"}[1d])
        for: 15m
        labels: {severity: warning, team: operations}
        annotations:
          summary: An account has waited {{ $value | humanizeDuration }} for its next step of outreach.
          description: >-
            After a large import this passes by itself. Otherwise check "Turns in progress", since
            outreach gives way to debtors who have written, and "Write lock".
