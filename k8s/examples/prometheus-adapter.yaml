# Values for the prometheus-adapter chart, which serve generation's queue to its autoscaler.
# Prometheus must scrape the pods: see monitoring.serviceMonitor.
rules:
  custom:
    - seriesQuery: eqn_queue_depth{job="eq-negotiator",namespace!="",pod!=""}
      resources:
        overrides:
          namespace: {resource: namespace}
          pod: {resource: pod}
      # Averaged, because a queue fills and empties between scrapes.
      metricsQuery: sum by (<<.GroupBy>>) (avg_over_time(<<.Series>>{<<.LabelMatchers>>}[2m]))
