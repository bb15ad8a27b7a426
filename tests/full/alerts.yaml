# Cases for `promtool test rules`.
rule_files: [../../deploy/alerts.yaml]
tests:
  - interval: 1m
    input_series:
      - {
          series: 'fairlead_service_health{pod="a",kind="MultiClusterService",service_namespace="shop",service="cart",health="broken"}',
          values: 1+0x30,
        }
      - {
          series: 'fairlead_service_health{pod="b",kind="MultiClusterService",service_namespace="shop",service="cart",health="broken"}',
          values: 1+0x30,
        }
      - {
          series: 'fairlead_service_health{pod="a",kind="MultiClusterService",service_namespace="shop",service="web",health="healthy"}',
          values: 1+0x30,
        }
      - {
          series: 'fairlead_service_missing_endpoints{kind="MultiClusterService",service_namespace="shop",service="cart",consumer="us"}',
          values: 2+0x30,
        }
      - {
          series: 'fairlead_service_missing_endpoints{kind="MultiClusterService",service_namespace="shop",service="cart",consumer="eu"}',
          values: 0+0x30,
        }
      - {
          series: 'fairlead_service_health{kind="MultiClusterService",service_namespace="shop",service="remote",health="unknown"}',
          values: 1+0x30,
        }
      - {
          series: 'fairlead_service_live_endpoints{kind="MultiClusterService",service_namespace="shop",service="remote",consumer="us"}',
          values: 0+0x30,
        }
      - {
          series: 'fairlead_service_live_endpoints{kind="MultiClusterService",service_namespace="shop",service="cart",consumer="us"}',
          values: 0+0x30,
        }
      - {
          series: 'fairlead_service_live_endpoints{kind="MultiClusterService",service_namespace="shop",service="cart",consumer="eu"}',
          values: 2+0x30,
        }
      - {
          series: 'fairlead_service_dead_endpoints{kind="MultiClusterService",service_namespace="shop",service="cart",consumer="us"}',
          values: 2+0x30,
        }
      # A scrape that falls into a rolling update.
      - {
          series: 'fairlead_service_dead_endpoints{kind="MultiClusterService",service_namespace="shop",service="cart",consumer="eu"}',
          values: 0+0x19 1 0+0x9,
        }
      - { series: 'fairlead_cluster_readable{cluster="us"}', values: 0+0x30 }
      - { series: 'fairlead_cluster_readable{cluster="eu"}', values: 1+0x30 }
      - { series: 'fairlead_sync_errors_total{cluster="us"}', values: 0+3x30 }
      - { series: 'fairlead_sync_errors_total{cluster="eu"}', values: 7+0x30 }
      - { series: 'fairlead_sync_latency_seconds_bucket{le="2.5"}', values: 0+1x30 }
      - { series: 'fairlead_sync_latency_seconds_bucket{le="10"}', values: 0+9x30 }
      - { series: 'fairlead_sync_latency_seconds_bucket{le="+Inf"}', values: 0+9x30 }
      - { series: 'fairlead_findings{code="engine-not-running",severity="error"}', values: 1+0x30 }
      - { series: 'fairlead_findings{code="slice-missing",severity="error"}', values: 1+0x30 }
      - { series: 'fairlead_findings{code="internal-error",severity="error"}', values: 3+0x30 }
    alert_rule_test:
      - { eval_time: 1m, alertname: MultiClusterServiceBroken, exp_alerts: [] }
      - eval_time: 20m
        alertname: MultiClusterServiceBroken
        exp_alerts:
          - exp_labels: { severity: critical, kind: MultiClusterService, service_namespace: shop, service: cart }
            exp_annotations: { summary: shop/cart is broken. }
      - eval_time: 20m
        alertname: MultiClusterServiceNoLiveEndpoints
        exp_alerts:
          - exp_labels:
              { severity: critical, kind: MultiClusterService, service_namespace: shop, service: cart, consumer: us }
            exp_annotations: { summary: us has no live endpoint of shop/cart. }
      - eval_time: 20m
        alertname: MultiClusterServiceDeadEndpoints
        exp_alerts:
          - exp_labels:
              { severity: critical, kind: MultiClusterService, service_namespace: shop, service: cart, consumer: us }
            exp_annotations: { summary: us sends calls to 2 dead endpoints of shop/cart. }
      - eval_time: 20m
        alertname: MultiClusterServiceLacksEndpoints
        exp_alerts:
          - exp_labels:
              { severity: warning, kind: MultiClusterService, service_namespace: shop, service: cart, consumer: us }
            exp_annotations: { summary: us lacks 2 endpoints of shop/cart. }
      - eval_time: 20m
        alertname: FairleadCannotReadCluster
        exp_alerts:
          - exp_labels: { severity: warning, cluster: us }
            exp_annotations: { summary: "Fairlead cannot read us, so faults there go unseen." }
      - eval_time: 20m
        alertname: FairleadSyncFailing
        exp_alerts:
          - exp_labels: { severity: warning, cluster: us }
            exp_annotations: { summary: The sync engine keeps failing to write for us. }
      - eval_time: 20m
        alertname: FairleadSyncSlow
        exp_alerts:
          - exp_labels: { severity: warning }
            exp_annotations: { summary: Endpoint changes take over 2.5 s to reach their consumers. }
      - eval_time: 20m
        alertname: FairleadWriterMissing
        exp_alerts:
          - exp_labels: { severity: critical, code: engine-not-running }
            exp_annotations: { summary: "Services depend on a part of Fairlead that has stopped: engine-not-running." }
      - eval_time: 20m
        alertname: FairleadInternalError
        exp_alerts:
          - exp_labels: { severity: critical }
            exp_annotations: { summary: "Fairlead cannot diagnose 3 services, so faults in them go unseen." }
