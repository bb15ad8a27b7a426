# Cases for `promtool test rules`. A query of ALERTS shows every alert at once, and so that there is no other.
rule_files: [../../deploy/alerts.yaml]
evaluation_interval: 30s
tests:
  - name: a member's outage is one alert, whatever its code, its services and the replicas say
    interval: 1m
    input_series:
      - &complete { series: 'fairlead_view_complete{instance="a"}', values: 1x60 }
      - series: fairlead_problem_services{instance="a",problem="cluster eu",class="member-down",severity="critical",cluster="eu",code="cluster-unreadable",title="eu cannot be read"}
        values: 30x4 stale
      - series: fairlead_problem_services{instance="a",problem="cluster eu",class="member-down",severity="critical",cluster="eu",code="cluster-not-ready",title="eu is not ready",effect="Calls fail.",cause="It is silent.",link="https://f/?problem=cluster%20eu"}
        values: _x5 40x25 stale
      - series: fairlead_problem_services{instance="b",problem="cluster eu",class="unreadable",severity="warning",cluster="eu",title="eu cannot be read"}
        values: _x8 41x22 stale
      - { series: 'fairlead_cluster_readable{instance="a",cluster="eu"}', values: 0x30 1x30 }
      - { series: 'fairlead_sync_errors_total{cluster="eu"}', values: 0+3x30 }
      - { series: 'fairlead_service_health{service="cart",health="broken"}', values: 1x30 stale }
    alert_rule_test:
      - { eval_time: 1m, alertname: KarmadaMemberDown, exp_alerts: [] }
      - eval_time: 25m
        alertname: KarmadaMemberDown
        exp_alerts:
          - exp_labels: { severity: critical, problem: cluster eu, cluster: eu }
            exp_annotations:
              summary: eu is not ready
              description: Calls fail.
              cause: It is silent.
              services: "40"
              link: https://f/?problem=cluster%20eu
    promql_expr_test:
      # It fired at each evaluation from 2m to 30m, and nothing else ever did.
      - expr: &fired count_over_time(ALERTS{alertstate="firing"}[1d])
        eval_time: 30m
        exp_samples:
          - labels: '{alertname="KarmadaMemberDown",alertstate="firing",severity="critical",problem="cluster eu",cluster="eu"}'
            value: 57
      - { expr: &firing 'count by (alertname, problem) (ALERTS{alertstate="firing"})', eval_time: 34m, exp_samples: [] }

  - name: each class has its alert
    interval: 1m
    input_series:
      - *complete
      - { series: 'fairlead_problem_services{problem="1",class="component-down",severity="critical"}', values: 0x20 }
      - { series: 'fairlead_problem_services{problem="2",class="internal-error",severity="critical"}', values: 3x20 }
      - { series: 'fairlead_problem_services{problem="3",class="broken",severity="critical"}', values: 1x20 }
      - { series: 'fairlead_problem_services{problem="4",class="no-live",severity="critical"}', values: 1x20 }
      - { series: 'fairlead_problem_services{problem="5",class="dead",severity="critical"}', values: 1x20 }
      - { series: 'fairlead_problem_services{problem="6",class="component-impaired",severity="warning"}', values: 0x20 }
      - { series: 'fairlead_problem_services{problem="7",class="lacking",severity="warning"}', values: 1x20 }
      - { series: 'fairlead_problem_services{problem="8",class="degraded",severity="warning"}', values: 1x20 }
      - series: fairlead_problem_services{problem="cluster us",class="unreadable",severity="warning",cluster="us"}
        values: 1x20
      - { series: 'fairlead_cluster_readable{cluster="us"}', values: 0x20 }
      - series: fairlead_problem_services{problem="sync-failing eu",class="sync-failing",severity="warning",cluster="eu"}
        values: 1x20
      - { series: 'fairlead_sync_errors_total{cluster="eu"}', values: 0+3x20 }
      - series: fairlead_problem_services{problem="engine-not-running",class="writer-missing",severity="critical",code="engine-not-running"}
        values: 2x20
      # A scrape that falls into a rolling update.
      - { series: 'fairlead_problem_services{problem="9",class="dead",severity="critical"}', values: _x17 1 stale }
    promql_expr_test:
      - expr: count by (alertname, severity, problem, code) (ALERTS{alertstate="firing"})
        eval_time: 19m
        exp_samples:
          - { labels: '{alertname="KarmadaComponentDown",severity="critical",problem="1"}', value: 1 }
          - { labels: '{alertname="FairleadInternalError",severity="critical",problem="2"}', value: 1 }
          - { labels: '{alertname="MultiClusterServiceBroken",severity="critical",problem="3"}', value: 1 }
          - { labels: '{alertname="MultiClusterServiceNoLiveEndpoints",severity="critical",problem="4"}', value: 1 }
          - { labels: '{alertname="MultiClusterServiceDeadEndpoints",severity="critical",problem="5"}', value: 1 }
          - { labels: '{alertname="KarmadaComponentImpaired",severity="warning",problem="6"}', value: 1 }
          - { labels: '{alertname="MultiClusterServiceLacksEndpoints",severity="warning",problem="7"}', value: 1 }
          - { labels: '{alertname="MultiClusterServiceDegraded",severity="warning",problem="8"}', value: 1 }
          - { labels: '{alertname="FairleadCannotReadCluster",severity="warning",problem="cluster us"}', value: 1 }
          - { labels: '{alertname="FairleadSyncFailing",severity="warning",problem="sync-failing eu"}', value: 1 }
          - labels: '{alertname="FairleadWriterMissing",severity="critical",problem="engine-not-running",code="engine-not-running"}'
            value: 1

  - name: a service's own problem keeps its labels and its name while the harm changes
    interval: 1m
    input_series:
      - *complete
      - series: fairlead_problem_services{problem="p",class="dead",severity="critical",kind="MultiClusterService",service_namespace="shop",service="cart"}
        values: 1 stale _x3 1x4 stale
      - series: fairlead_problem_services{problem="p",class="broken",severity="critical",kind="MultiClusterService",service_namespace="shop",service="cart"}
        values: _ 1x3 stale
      - series: fairlead_problem_services{problem="p",class="lacking",severity="warning",kind="MultiClusterService",service_namespace="shop",service="cart"}
        values: _x10 1x20
    promql_expr_test:
      - expr: *fired
        eval_time: 30m
        exp_samples:
          - labels: '{alertname="MultiClusterServiceDeadEndpoints",alertstate="firing",severity="critical",problem="p",kind="MultiClusterService",service_namespace="shop",service="cart"}'
            value: 57

  - name: a warning gives way only once the critical alert fires
    interval: 1m
    input_series:
      - *complete
      - {
          series: 'fairlead_problem_services{problem="p",class="lacking",severity="warning"}',
          values: 1x11 stale 1x6 stale,
        }
      - {
          series: 'fairlead_problem_services{problem="p",class="dead",severity="critical"}',
          values: _x12 1 stale _x6 1x10,
        }
    promql_expr_test:
      - expr: *fired
        eval_time: 21m30s
        exp_samples:
          - labels: '{alertname="MultiClusterServiceLacksEndpoints",alertstate="firing",severity="warning",problem="p"}'
            value: 24
      - expr: *firing
        eval_time: 22m30s
        exp_samples: [{ labels: '{alertname="MultiClusterServiceDeadEndpoints",problem="p"}', value: 1 }]

  - name: a problem that is never critical for long is still a warning
    interval: 1m
    input_series:
      - *complete
      - { series: 'fairlead_problem_services{problem="p",class="lacking",severity="warning"}', values: 1x20 }
      - {
          series: 'fairlead_problem_services{problem="p",class="dead",severity="critical"}',
          values: _x4 1 stale _x2 1 stale,
        }
    promql_expr_test:
      - expr: *firing
        eval_time: 11m
        exp_samples: [{ labels: '{alertname="MultiClusterServiceLacksEndpoints",problem="p"}', value: 1 }]

  - name: a service whose cause keeps changing has an alert all the same
    interval: 1m
    input_series:
      - *complete
      - { series: 'fairlead_console_info{url="https://f"}', values: 1x40 }
      - {
          series: 'fairlead_service_health{kind="K",service_namespace="shop",service="cart",health="broken"}',
          values: 1x40,
        }
      - { series: 'fairlead_service_missing_endpoints{kind="K",service_namespace="shop",service="cart"}', values: 1x40 }
      - { series: 'fairlead_service_missing_endpoints{kind="K",service_namespace="shop",service="mail"}', values: 1x40 }
      - { series: 'fairlead_service_missing_endpoints{service="steady"}', values: 1x40 }
      - { series: 'fairlead_service_dead_endpoints{service="steady"}', values: 1x40 }
      - {
          series: 'fairlead_problem_services{problem="p",class="dead",severity="critical",service="steady"}',
          values: 1x40,
        }
    alert_rule_test:
      - eval_time: 35m
        alertname: MultiClusterServiceUnstable
        exp_alerts:
          - exp_labels: { severity: critical, kind: K, service_namespace: shop, service: cart }
            exp_annotations:
              summary: Calls to shop/cart keep failing, for changing causes.
              link: https://f/services/shop/cart?kind=K
          - exp_labels: { severity: warning, kind: K, service_namespace: shop, service: mail }
            exp_annotations:
              summary: shop/mail keeps lacking endpoints, for changing causes.
              link: https://f/services/shop/mail?kind=K

  - name: nothing resolves while the console is away or loading, and nothing new fires
    interval: 1m
    input_series:
      - { series: fairlead_view_complete, values: 1x9 stale _x19 0x9 1x20 }
      - {
          series: 'fairlead_problem_services{problem="p",class="broken",severity="critical"}',
          values: 1x9 stale _x30 1x4 stale,
        }
      - { series: 'fairlead_problem_services{problem="young",class="dead",severity="critical"}', values: _x9 1 stale }
      - { series: 'fairlead_drained_services{cluster="eu"}', values: 3x9 stale _x29 3x5 stale }
      - { series: 'fairlead_drained_since_timestamp_seconds{cluster="eu"}', values: -90000x60 }
    promql_expr_test:
      - expr: sum by (alertname) (count_over_time(ALERTS{alertstate="firing"}[1d]))
        eval_time: 45m
        exp_samples:
          - { labels: '{alertname="MultiClusterServiceBroken"}', value: 89 }
          - { labels: '{alertname="FairleadDrainLeftInPlace"}', value: 81 }
          - { labels: '{alertname="FairleadConsoleAbsent"}', value: 50 }
      - { expr: ALERTS, eval_time: 49m, exp_samples: [] }

  - name: an outage of the control plane is one alert, and resolves no other
    interval: 1m
    input_series:
      - { series: fairlead_view_complete, values: 1x4 0x30 }
      - { series: 'fairlead_problem_services{problem="p",class="broken",severity="critical"}', values: 1x4 stale }
      - {
          series: 'fairlead_problem_services{problem="apiserver",class="component-down",severity="critical"}',
          values: _x5 9x30,
        }
      - { series: 'fairlead_cluster_readable{cluster="karmada"}', values: 1x4 0x30 }
      - { series: 'fairlead_cluster_readable{cluster="eu"}', values: 1x4 0x30 }
      - { series: 'fairlead_sync_errors_total{cluster="eu"}', values: 0x4 0+3x30 }
    promql_expr_test:
      - expr: *firing
        eval_time: 30m
        exp_samples:
          - { labels: '{alertname="MultiClusterServiceBroken",problem="p"}', value: 1 }
          - { labels: '{alertname="KarmadaComponentDown",problem="apiserver"}', value: 1 }

  - name: a problem stays open while its own cluster or service cannot be checked
    interval: 1m
    input_series:
      - *complete
      - {
          series: 'fairlead_problem_services{problem="unread",class="broken",severity="critical",cluster="eu",service="a"}',
          values: &gone 1x4 stale,
        }
      - {
          series: 'fairlead_problem_services{problem="read",class="broken",severity="critical",cluster="us",service="b"}',
          values: *gone,
        }
      - {
          series: 'fairlead_problem_services{problem="undiagnosed",class="broken",severity="critical",service="c"}',
          values: *gone,
        }
      - { series: 'fairlead_problem_services{problem="shared",class="broken",severity="critical"}', values: *gone }
      - {
          series: 'fairlead_problem_services{problem="component",class="component-down",severity="critical"}',
          values: *gone,
        }
      - { series: 'fairlead_cluster_readable{instance="a",cluster="eu"}', values: 1x4 0x15 1x9 }
      - { series: 'fairlead_cluster_readable{instance="a",cluster="us"}', values: 1x30 }
      - { series: 'fairlead_service_undiagnosed{service="c"}', values: _x5 1x15 stale }
    promql_expr_test:
      - expr: &problems count by (problem) (ALERTS{problem!=""})
        eval_time: 20m
        exp_samples:
          - { labels: '{problem="unread"}', value: 1 }
          - { labels: '{problem="undiagnosed"}', value: 1 }
          - { labels: '{problem="shared"}', value: 1 }
      - { expr: *problems, eval_time: 24m, exp_samples: [] }

  - name: faults that are no problem of the fleet
    interval: 1m
    input_series:
      - *complete
      - { series: 'fairlead_console_info{url="https://f"}', values: 1x30 }
      - { series: 'fairlead_cluster_readable{instance="engine",cluster="us"}', values: 0x30 }
      - { series: 'fairlead_cluster_readable{instance="a",cluster="us"}', values: 1x30 }
      - { series: 'fairlead_cluster_readable{instance="a",cluster="eu"}', values: 1x30 }
      - { series: 'fairlead_sync_errors_total{cluster="us"}', values: 0+3x30 }
      - { series: 'fairlead_sync_errors_total{cluster="eu"}', values: 7x30 }
      # The member's outage comes later, and does not resolve them.
      - series: fairlead_problem_services{problem="cluster us",class="member-down",severity="critical",cluster="us"}
        values: _x15 1x15
      - { series: 'fairlead_sync_latency_seconds_bucket{le="2.5"}', values: 0+1x30 }
      - { series: 'fairlead_sync_latency_seconds_bucket{le="10"}', values: 0+9x30 }
      - { series: 'fairlead_sync_latency_seconds_bucket{le="+Inf"}', values: 0+9x30 }
      - { series: 'fairlead_drained_services{cluster="eu"}', values: 3x30 }
      - { series: 'fairlead_drained_since_timestamp_seconds{cluster="eu"}', values: -86000x30 }
      - { series: 'fairlead_drained_services{cluster="recent"}', values: 3x30 }
      - { series: 'fairlead_drained_since_timestamp_seconds{cluster="recent"}', values: -3600x30 }
      - { series: 'fairlead_drained_services{cluster="undone"}', values: 0x30 }
      - { series: 'fairlead_drained_since_timestamp_seconds{cluster="undone"}', values: -90000x30 }
      - { series: 'fairlead_history_writable{instance="a"}', values: 0x14 stale _x9 1x5 }
    alert_rule_test:
      - eval_time: 20m
        alertname: FairleadCannotReadCluster
        exp_alerts:
          - exp_labels: { severity: warning, cluster: us }
            exp_annotations:
              { summary: "Fairlead cannot read us, so faults there go unseen.", link: https://f/clusters/us }
      - eval_time: 20m
        alertname: FairleadSyncFailing
        exp_alerts:
          - exp_labels: { severity: warning, cluster: us }
            exp_annotations: { summary: The sync engine keeps failing to write for us., link: https://f/clusters/us }
      - eval_time: 20m
        alertname: FairleadSyncSlow
        exp_alerts:
          - exp_labels: { severity: warning }
            exp_annotations: { summary: Endpoint changes take over 2.5 s to reach their consumers. }
      - eval_time: 20m
        alertname: FairleadDrainLeftInPlace
        exp_alerts:
          - exp_labels: { severity: warning, cluster: eu }
            exp_annotations:
              summary: eu has been drained for over a day.
              description: "Other clusters do not use its endpoints. Run: fairlead restore eu"
              services: "3"
              link: https://f/clusters/eu
      - eval_time: 20m
        alertname: FairleadHistoryNotKept
        exp_alerts:
          - exp_labels: { severity: warning }
            exp_annotations:
              summary: Fairlead cannot write its history.
              description: What happens now will not be on record. Check that the volume of --state-dir is writable and not full.
              link: https://f/history
      - { eval_time: 26m, alertname: FairleadHistoryNotKept, exp_alerts: [] }
