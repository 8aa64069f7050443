# Cases for `promtool test rules`, a sample a minute. In each, namespace "bad" must alert and the
# others must not. Firing is read from ALERTS, which spares repeating every annotation here.
rule_files: [../../k8s/eq-negotiator/alerts/rules.yaml]
tests:
  - name: a service with no replica left, whether failing or deleted
    interval: 1m
    input_series:
      - {series: 'up{job="eq-negotiator", namespace="bad", component="audit"}', values: 1x9 0x20}
      - {series: 'up{job="eq-negotiator", namespace="bad", component="emotion"}', values: 1x9 stale}
      - {series: 'up{job="eq-negotiator", namespace="spare", component="audit", pod="a"}', values: 0+0x30}
      - {series: 'up{job="eq-negotiator", namespace="spare", component="audit", pod="b"}', values: 1x30}
      - {series: 'up{job="another", namespace="foreign", component="audit"}', values: 0+0x30}
    alert_rule_test: [{alertname: EqnServiceDown, eval_time: 14m}]
    promql_expr_test:
      - expr: count by (namespace, component) (ALERTS{alertname="EqnServiceDown", alertstate="firing"})
        eval_time: 20m
        exp_samples:
          - {labels: '{namespace="bad", component="audit"}', value: 1}
          - {labels: '{namespace="bad", component="emotion"}', value: 1}

  - name: a service that was never scraped
    interval: 1m
    input_series:
      - {series: 'up{job="eq-negotiator", component="negotiation"}', values: 1x30}
      - {series: 'up{job="eq-negotiator", component="emotion"}', values: 1x30}
      - {series: 'up{job="eq-negotiator", component="strategy"}', values: 1x30}
      - {series: 'up{job="eq-negotiator", component="audit"}', values: 1x30}
      - {series: 'up{job="eq-negotiator", component="generation"}', values: _x25 1x5}
    alert_rule_test: [{alertname: EqnServiceAbsent, eval_time: 10m}, {alertname: EqnServiceAbsent, eval_time: 30m}]
    promql_expr_test:
      - expr: count by (component) (ALERTS{alertname="EqnServiceAbsent", alertstate="firing"})
        eval_time: 20m
        exp_samples: [{labels: '{component="generation"}', value: 1}]

  - name: a database that takes no writes, but not a brief failover
    interval: 1m
    input_series:
      - {series: 'eqn_database_writable{job="eq-negotiator", namespace="bad", pod="a"}', values: 1x4 0x9}
      - {series: 'eqn_database_writable{job="eq-negotiator", namespace="brief", pod="a"}', values: 1 0 1x5 0 1x6}
    alert_rule_test: [{alertname: EqnDatabaseUnwritable, eval_time: 4m}]
    promql_expr_test:
      - expr: count by (namespace, pod) (ALERTS{alertname="EqnDatabaseUnwritable", alertstate="firing"})
        eval_time: 8m
        exp_samples: [{labels: '{namespace="bad", pod="a"}', value: 1}]

  - name: a second restart, but not a rollout
    interval: 1m
    input_series:
      - {series: 'process_start_time_seconds{job="eq-negotiator", namespace="bad", pod="a"}', values: 1x4 300x9 900x9}
      - {series: 'process_start_time_seconds{job="eq-negotiator", namespace="rolled", pod="a"}', values: 1x4 stale}
      - {series: 'process_start_time_seconds{job="eq-negotiator", namespace="rolled", pod="b"}', values: _x5 300x4 stale}
      - {series: 'process_start_time_seconds{job="eq-negotiator", namespace="rolled", pod="c"}', values: _x10 600x15}
    alert_rule_test: [{alertname: EqnRestarting, eval_time: 10m}]
    promql_expr_test:
      - expr: count by (namespace, pod) (ALERTS{alertname="EqnRestarting", alertstate="firing"})
        eval_time: 20m
        exp_samples: [{labels: '{namespace="bad", pod="a"}', value: 1}]

  - name: a burst of errors that is its series' first use
    interval: 1m
    input_series:
      - {series: 'eqn_rpc_duration_seconds_count{job="eq-negotiator", namespace="bad", service="audit", code="OK"}', values: 0+100x40}
      - {series: 'eqn_rpc_duration_seconds_count{job="eq-negotiator", namespace="bad", service="audit", code="INTERNAL"}', values: _x20 50x20}
      - {series: 'eqn_rpc_duration_seconds_count{job="eq-negotiator", namespace="busy", code="OK"}', values: 0+100x40}
      - {series: 'eqn_rpc_duration_seconds_count{job="eq-negotiator", namespace="busy", code="INTERNAL"}', values: 0+1x40}
      - {series: 'eqn_rpc_duration_seconds_count{job="eq-negotiator", namespace="quiet", code="INTERNAL"}', values: _x20 1x20}
      - {series: 'eqn_rpc_duration_seconds_count{job="eq-negotiator", namespace="mistaken", code="NOT_FOUND"}', values: 0+9x40}
      - {series: 'eqn_rpc_duration_seconds_count{job="eq-negotiator", namespace="watched", method="WatchEvents", code="DEADLINE_EXCEEDED"}', values: 0+9x40}
      # Old errors, and a missed scrape just where the window starts.
      - {series: 'eqn_rpc_duration_seconds_count{job="eq-negotiator", namespace="gap", code="INTERNAL"}', values: 50x8 stale _x10 50x20}
    alert_rule_test: [{alertname: EqnErrors, eval_time: 19m}, {alertname: EqnErrors, eval_time: 35m}]
    promql_expr_test:
      - expr: count by (namespace, service) (ALERTS{alertname="EqnErrors", alertstate="firing"})
        eval_time: 27m
        exp_samples: [{labels: '{namespace="bad", service="audit"}', value: 1}]

  - name: lasting refusals, but not a burst
    interval: 1m
    input_series:
      - {series: 'eqn_rpc_duration_seconds_count{job="eq-negotiator", namespace="bad", service="negotiation", code="OK"}', values: 0+100x30}
      - {series: 'eqn_rpc_duration_seconds_count{job="eq-negotiator", namespace="bad", service="negotiation", code="RESOURCE_EXHAUSTED"}', values: 0+10x30}
      - {series: 'eqn_rpc_duration_seconds_count{job="eq-negotiator", namespace="busy", code="OK"}', values: 0+100x30}
      - {series: 'eqn_rpc_duration_seconds_count{job="eq-negotiator", namespace="busy", code="RESOURCE_EXHAUSTED"}', values: 0+1x30}
      - {series: 'eqn_rpc_duration_seconds_count{job="eq-negotiator", namespace="burst", code="RESOURCE_EXHAUSTED"}', values: _x16 500x15}
      - {series: 'eqn_rpc_duration_seconds_count{job="eq-negotiator", namespace="quiet", code="RESOURCE_EXHAUSTED"}', values: 0+0.2x30}
    alert_rule_test: [{alertname: EqnOverloaded, eval_time: 10m}]
    promql_expr_test:
      - expr: count by (namespace, service) (ALERTS{alertname="EqnOverloaded", alertstate="firing"})
        eval_time: 25m
        exp_samples: [{labels: '{namespace="bad", service="negotiation"}', value: 1}]

  - name: fallbacks for a silent service, but not for blocked drafts
    interval: 1m
    input_series:
      - {series: 'eqn_turn_duration_seconds_count{job="eq-negotiator", namespace="bad"}', values: 0+100x30}
      - {series: 'eqn_fallbacks_total{job="eq-negotiator", namespace="bad", cause="audit"}', values: 0x10 20+20x20}
      - {series: 'eqn_fallbacks_total{job="eq-negotiator", namespace="bad", cause="emotion"}', values: 0+2x30}
      - {series: 'eqn_fallbacks_total{job="eq-negotiator", namespace="bad", cause="drafts_blocked"}', values: 0+20x30}
      - {series: 'eqn_turn_duration_seconds_count{job="eq-negotiator", namespace="quiet"}', values: 0x17 1x12}
      - {series: 'eqn_fallbacks_total{job="eq-negotiator", namespace="quiet", cause="audit"}', values: 0x17 1x12}
    alert_rule_test: [{alertname: EqnFallingBack, eval_time: 10m}]
    promql_expr_test:
      - expr: count by (namespace, cause) (ALERTS{alertname="EqnFallingBack", alertstate="firing"})
        eval_time: 25m
        exp_samples: [{labels: '{namespace="bad", cause="audit"}', value: 1}]

  - name: slow turns, but not a few on a quiet night
    interval: 1m
    input_series:
      - {series: 'eqn_turn_duration_seconds_bucket{job="eq-negotiator", namespace="bad", le="10.0"}', values: 0+10x10 109+9x25}
      - {series: 'eqn_turn_duration_seconds_bucket{job="eq-negotiator", namespace="bad", le="15.0"}', values: 0+10x35}
      - {series: 'eqn_turn_duration_seconds_bucket{job="eq-negotiator", namespace="bad", le="+Inf"}', values: 0+10x35}
      - {series: 'eqn_turn_duration_seconds_count{job="eq-negotiator", namespace="bad"}', values: 0+10x35}
      - {series: 'eqn_turn_duration_seconds_bucket{job="eq-negotiator", namespace="quiet", le="15.0"}', values: 0+0x35}
      - {series: 'eqn_turn_duration_seconds_bucket{job="eq-negotiator", namespace="quiet", le="+Inf"}', values: 0+0.2x35}
      - {series: 'eqn_turn_duration_seconds_count{job="eq-negotiator", namespace="quiet"}', values: 0+0.2x35}
    alert_rule_test: [{alertname: EqnSlowTurns, eval_time: 20m}]
    promql_expr_test:
      - expr: count by (namespace) (ALERTS{alertname="EqnSlowTurns", alertstate="firing"})
        eval_time: 30m
        exp_samples: [{labels: '{namespace="bad"}', value: 1}]

  - name: a slow stage other than generation, and often used
    interval: 1m
    input_series:
      - {series: 'eqn_stage_duration_seconds_bucket{job="eq-negotiator", namespace="bad", stage="storage", le="1.0"}', values: 0+10x10 109+9x25}
      - {series: 'eqn_stage_duration_seconds_bucket{job="eq-negotiator", namespace="bad", stage="storage", le="1.5"}', values: 0+10x35}
      - {series: 'eqn_stage_duration_seconds_bucket{job="eq-negotiator", namespace="bad", stage="storage", le="+Inf"}', values: 0+10x35}
      - {series: 'eqn_stage_duration_seconds_count{job="eq-negotiator", namespace="bad", stage="storage"}', values: 0+10x35}
      - {series: 'eqn_stage_duration_seconds_bucket{job="eq-negotiator", namespace="bad", stage="generation", le="3.0"}', values: 0+0x35}
      - {series: 'eqn_stage_duration_seconds_bucket{job="eq-negotiator", namespace="bad", stage="generation", le="+Inf"}', values: 0+10x35}
      - {series: 'eqn_stage_duration_seconds_count{job="eq-negotiator", namespace="bad", stage="generation"}', values: 0+10x35}
      - {series: 'eqn_stage_duration_seconds_bucket{job="eq-negotiator", namespace="quiet", stage="audit", le="3.0"}', values: 0+0x35}
      - {series: 'eqn_stage_duration_seconds_bucket{job="eq-negotiator", namespace="quiet", stage="audit", le="+Inf"}', values: 0+0.2x35}
      - {series: 'eqn_stage_duration_seconds_count{job="eq-negotiator", namespace="quiet", stage="audit"}', values: 0+0.2x35}
    alert_rule_test: [{alertname: EqnSlowStage, eval_time: 20m}]
    promql_expr_test:
      - expr: count by (namespace, stage) (ALERTS{alertname="EqnSlowStage", alertstate="firing"})
        eval_time: 30m
        exp_samples: [{labels: '{namespace="bad", stage="storage"}', value: 1}]

  - name: more replies waiting than running
    interval: 1m
    input_series:
      - {series: 'eqn_queue_depth{job="eq-negotiator", namespace="bad", queue="generation"}', values: 0x10 30x20}
      - {series: 'eqn_batch_size{job="eq-negotiator", namespace="bad", queue="generation"}', values: 16x30}
      - {series: 'eqn_queue_depth{job="eq-negotiator", namespace="large", queue="generation"}', values: 30x30}
      - {series: 'eqn_batch_size{job="eq-negotiator", namespace="large", queue="generation"}', values: 64x30}
      - {series: 'eqn_queue_depth{job="eq-negotiator", namespace="quiet", queue="generation"}', values: 1x30}
      - {series: 'eqn_batch_size{job="eq-negotiator", namespace="quiet", queue="generation"}', values: 0+0x30}
    alert_rule_test: [{alertname: EqnGenerationBacklog, eval_time: 20m}]
    promql_expr_test:
      - expr: count by (namespace) (ALERTS{alertname="EqnGenerationBacklog", alertstate="firing"})
        eval_time: 30m
        exp_samples: [{labels: '{namespace="bad"}', value: 1}]

  - name: a full GPU, but not memory held in reserve, or no GPU
    interval: 1m
    input_series:
      - {series: 'eqn_gpu_memory_bytes{job="eq-negotiator", namespace="bad", pod="a", kind="allocated"}', values: 85x10 95x20}
      - {series: 'eqn_gpu_memory_bytes{job="eq-negotiator", namespace="bad", pod="a", kind="reserved"}', values: 99x30}
      - {series: 'eqn_gpu_memory_bytes{job="eq-negotiator", namespace="bad", pod="a", kind="total"}', values: 100x30}
      - {series: 'eqn_gpu_memory_bytes{job="eq-negotiator", namespace="cpu", pod="a", kind="allocated"}', values: 0+0x30}
      - {series: 'eqn_gpu_memory_bytes{job="eq-negotiator", namespace="cpu", pod="a", kind="total"}', values: 0+0x30}
    alert_rule_test: [{alertname: EqnGpuMemoryNearlyFull, eval_time: 15m}]
    promql_expr_test:
      - expr: count by (namespace, pod) (ALERTS{alertname="EqnGpuMemoryNearlyFull", alertstate="firing"})
        eval_time: 25m
        exp_samples: [{labels: '{namespace="bad", pod="a"}', value: 1}]

  - name: an urgent handoff, once for all replicas, until it is taken
    interval: 1m
    input_series:
      - {series: 'eqn_handoff_wait_seconds{job="eq-negotiator", namespace="bad", pod="a", urgent="true"}', values: 0+60x5 0x5}
      - {series: 'eqn_handoff_wait_seconds{job="eq-negotiator", namespace="bad", pod="b", urgent="true"}', values: 0+60x5 0x5}
      - {series: 'eqn_handoff_wait_seconds{job="eq-negotiator", namespace="routine", urgent="false"}', values: 9000+60x10}
    alert_rule_test: [{alertname: EqnUrgentHandoffWaiting, eval_time: 1m}, {alertname: EqnUrgentHandoffWaiting, eval_time: 6m}]
    promql_expr_test:
      - expr: count by (namespace) (ALERTS{alertname="EqnUrgentHandoffWaiting", alertstate="firing"})
        eval_time: 3m
        exp_samples: [{labels: '{namespace="bad"}', value: 1}]

  - name: a rule that blocks a larger share than before, or for the first time
    interval: 1m
    input_series:
      - {series: 'eqn_turn_duration_seconds_count{job="eq-negotiator", namespace="bad"}', values: 0+10x240}
      - {series: 'eqn_audit_blocks_total{job="eq-negotiator", namespace="bad", rule="rising"}', values: 0+0.2x180 38+2x60}
      - {series: 'eqn_audit_blocks_total{job="eq-negotiator", namespace="bad", rule="new"}', values: _x200 25x40}
      - {series: 'eqn_audit_blocks_total{job="eq-negotiator", namespace="bad", rule="steady"}', values: 0+2x240}
      - {series: 'eqn_audit_blocks_total{job="eq-negotiator", namespace="bad", rule="rare"}', values: _x200 3x40}
      - {series: 'eqn_turn_duration_seconds_count{job="eq-negotiator", namespace="busier"}', values: 0+10x180 1900+100x60}
      - {series: 'eqn_audit_blocks_total{job="eq-negotiator", namespace="busier", rule="steady"}', values: 0+1x180 190+10x60}
      - {series: 'eqn_turn_duration_seconds_count{job="eq-negotiator", namespace="installed"}', values: 0+1x180 190+10x60}
      - {series: 'eqn_audit_blocks_total{job="eq-negotiator", namespace="installed", rule="steady"}', values: _x182 2+2x58}
    alert_rule_test: [{alertname: EqnAuditBlocksRising, eval_time: 3h}]
    promql_expr_test:
      - expr: count by (namespace, rule) (ALERTS{alertname="EqnAuditBlocksRising", alertstate="firing"})
        eval_time: 4h
        exp_samples:
          - {labels: '{namespace="bad", rule="rising"}', value: 1}
          - {labels: '{namespace="bad", rule="new"}', value: 1}

  - name: an outbox that waits, even once its gateway has gone, but not where there never was one
    interval: 1m
    input_series:
      - {series: 'eqn_outbox_age_seconds{job="eq-negotiator", namespace="bad", pod="a"}', values: 0+60x30}
      - {series: 'eqn_outbox_age_seconds{job="eq-negotiator", namespace="bad", pod="b"}', values: 0+0x30}
      - {series: 'eqn_gateway_inbound_lag_seconds{job="eq-negotiator", namespace="bad"}', values: 1x2 stale}
      - {series: 'eqn_outbox_age_seconds{job="eq-negotiator", namespace="flowing", pod="a"}', values: 600x30}
      - {series: 'eqn_outbox_age_seconds{job="eq-negotiator", namespace="flowing", pod="b"}', values: 600x30}
      - {series: 'eqn_gateway_inbound_lag_seconds{job="eq-negotiator", namespace="flowing"}', values: 1x30}
      - {series: 'eqn_outbox_age_seconds{job="eq-negotiator", namespace="no-gateway"}', values: 9000+60x30}
    alert_rule_test: [{alertname: EqnOutboxStalled, eval_time: 18m}]
    promql_expr_test:
      - expr: count by (namespace) (ALERTS{alertname="EqnOutboxStalled", alertstate="firing"})
        eval_time: 25m
        exp_samples: [{labels: '{namespace="bad"}', value: 1}]

  - name: a channel that fails, but not a few bounces among many sends
    interval: 1m
    input_series:
      - {series: 'eqn_gateway_outcomes_total{job="eq-negotiator", namespace="bad", channel="sms", outcome="sent"}', values: 0+0x40}
      - {series: 'eqn_gateway_outcomes_total{job="eq-negotiator", namespace="bad", channel="sms", outcome="try_again"}', values: 0+1x40}
      - {series: 'eqn_gateway_outcomes_total{job="eq-negotiator", namespace="bad", channel="email", outcome="sent"}', values: 0+50x40}
      - {series: 'eqn_gateway_outcomes_total{job="eq-negotiator", namespace="bad", channel="email", outcome="failed"}', values: 0+0x40}
      - {series: 'eqn_gateway_outcomes_total{job="eq-negotiator", namespace="busy", channel="sms", outcome="sent"}', values: 0+50x40}
      - {series: 'eqn_gateway_outcomes_total{job="eq-negotiator", namespace="busy", channel="sms", outcome="bad_address"}', values: 0+2x40}
      - {series: 'eqn_gateway_outcomes_total{job="eq-negotiator", namespace="quiet", channel="sms", outcome="sent"}', values: 0+0x40}
      - {series: 'eqn_gateway_outcomes_total{job="eq-negotiator", namespace="quiet", channel="sms", outcome="failed"}', values: 0+0x9 3x30}
      - {series: 'eqn_gateway_outcomes_total{job="eq-negotiator", namespace="slowed", channel="sms", outcome="sent"}', values: 0+1x40}
      - {series: 'eqn_gateway_outcomes_total{job="eq-negotiator", namespace="slowed", channel="sms", outcome="not_tried"}', values: 0+9x40}
    alert_rule_test: [{alertname: EqnSendsFailing, eval_time: 8m}]
    promql_expr_test:
      - expr: count by (namespace, channel) (ALERTS{alertname="EqnSendsFailing", alertstate="firing"})
        eval_time: 30m
        exp_samples: [{labels: '{namespace="bad", channel="sms"}', value: 1}]

  - name: an unknown outcome that the provider did not settle
    interval: 1m
    input_series:
      - {series: 'eqn_outbox_unknown{job="eq-negotiator", namespace="bad", pod="a"}', values: 1x20 0x9}
      - {series: 'eqn_outbox_unknown{job="eq-negotiator", namespace="bad", pod="b"}', values: 1x20 0x9}
      - {series: 'eqn_gateway_inbound_lag_seconds{job="eq-negotiator", namespace="bad"}', values: 1x30}
      - {series: 'eqn_outbox_unknown{job="eq-negotiator", namespace="settled"}', values: 2x5 0x25}
      - {series: 'eqn_gateway_inbound_lag_seconds{job="eq-negotiator", namespace="settled"}', values: 1x30}
      - {series: 'eqn_outbox_unknown{job="eq-negotiator", namespace="no-gateway"}', values: 1x30}
    alert_rule_test: [{alertname: EqnOutcomesUnknown, eval_time: 10m}, {alertname: EqnOutcomesUnknown, eval_time: 25m}]
    promql_expr_test:
      - expr: count by (namespace) (ALERTS{alertname="EqnOutcomesUnknown", alertstate="firing"})
        eval_time: 18m
        exp_samples: [{labels: '{namespace="bad"}', value: 1}]

  - name: a mailbox that no replica reads
    interval: 1m
    input_series:
      - {series: 'eqn_gateway_inbound_lag_seconds{job="eq-negotiator", namespace="bad", channel="email", pod="a"}', values: 0+60x20}
      - {series: 'eqn_gateway_inbound_lag_seconds{job="eq-negotiator", namespace="bad", channel="email", pod="b"}', values: 0+60x20}
      - {series: 'eqn_gateway_inbound_lag_seconds{job="eq-negotiator", namespace="bad", channel="sms", pod="a"}', values: 55x20}
      - {series: 'eqn_gateway_inbound_lag_seconds{job="eq-negotiator", namespace="spare", channel="email", pod="a"}', values: 0+60x20}
      - {series: 'eqn_gateway_inbound_lag_seconds{job="eq-negotiator", namespace="spare", channel="email", pod="b"}', values: 5x20}
    alert_rule_test: [{alertname: EqnInboundLagging, eval_time: 9m}]
    promql_expr_test:
      - expr: count by (namespace, channel) (ALERTS{alertname="EqnInboundLagging", alertstate="firing"})
        eval_time: 15m
        exp_samples: [{labels: '{namespace="bad", channel="email"}', value: 1}]

  - name: a single urgent alert that failed, but not an old one
    interval: 1m
    input_series:
      - {series: 'eqn_gateway_failed_alerts_total{job="eq-negotiator", namespace="bad"}', values: 0+0x4 1x25}
      - {series: 'eqn_gateway_failed_alerts_total{job="eq-negotiator", namespace="mended"}', values: 3x30}
    alert_rule_test: [{alertname: EqnStaffNotAlerted, eval_time: 4m}, {alertname: EqnStaffNotAlerted, eval_time: 20m}]
    promql_expr_test:
      - expr: count by (namespace) (ALERTS{alertname="EqnStaffNotAlerted", alertstate="firing"})
        eval_time: 5m
        exp_samples: [{labels: '{namespace="bad"}', value: 1}]

  - name: outreach that is over an hour behind
    interval: 1m
    input_series:
      - {series: 'eqn_outreach_lag_seconds{job="eq-negotiator", namespace="bad", pod="a"}', values: 3000+60x40}
      - {series: 'eqn_outreach_lag_seconds{job="eq-negotiator", namespace="bad", pod="b"}', values: 3000+60x40}
      - {series: 'eqn_gateway_inbound_lag_seconds{job="eq-negotiator", namespace="bad"}', values: 1x40}
      - {series: 'eqn_outreach_lag_seconds{job="eq-negotiator", namespace="imported"}', values: 3000+60x15 0x25}
      - {series: 'eqn_gateway_inbound_lag_seconds{job="eq-negotiator", namespace="imported"}', values: 1x40}
      - {series: 'eqn_outreach_lag_seconds{job="eq-negotiator", namespace="no-gateway"}', values: 9000x40}
    alert_rule_test: [{alertname: EqnOutreachLagging, eval_time: 20m}]
    promql_expr_test:
      - expr: count by (namespace) (ALERTS{alertname="EqnOutreachLagging", alertstate="firing"})
        eval_time: 30m
        exp_samples: [{labels: '{namespace="bad"}', value: 1}]
