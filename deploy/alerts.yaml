# Example Prometheus rules. Each replica of the console reports every service, so the rules fold the replicas together.
groups:
  - name: fairlead
    rules:
      - alert: MultiClusterServiceBroken
        expr: max by (kind, service_namespace, service) (fairlead_service_health{health="broken"}) == 1
        for: 2m
        labels: { severity: critical }
        annotations:
          summary: "{{ $labels.service_namespace }}/{{ $labels.service }} is broken."
      - alert: MultiClusterServiceNoLiveEndpoints
        # Endpoints of a provider that has no route can never be verified, which is no reason to wake anyone.
        expr: >-
          max by (kind, service_namespace, service, consumer) (fairlead_service_live_endpoints) == 0
          unless on (kind, service_namespace, service) fairlead_service_health{health="unknown"}
        for: 1m
        labels: { severity: critical }
        annotations:
          summary: "{{ $labels.consumer }} has no live endpoint of {{ $labels.service_namespace }}/{{ $labels.service }}."
      - alert: MultiClusterServiceDeadEndpoints
        expr: max by (kind, service_namespace, service, consumer) (fairlead_service_dead_endpoints) > 0
        for: 2m
        labels: { severity: critical }
        annotations:
          summary: "{{ $labels.consumer }} sends calls to {{ $value }} dead endpoints of {{ $labels.service_namespace }}/{{ $labels.service }}."
      - alert: MultiClusterServiceLacksEndpoints
        expr: max by (kind, service_namespace, service, consumer) (fairlead_service_missing_endpoints) > 0
        for: 10m
        labels: { severity: warning }
        annotations:
          summary: "{{ $labels.consumer }} lacks {{ $value }} endpoints of {{ $labels.service_namespace }}/{{ $labels.service }}."
      - alert: FairleadCannotReadCluster
        expr: min by (cluster) (fairlead_cluster_readable) == 0
        for: 5m
        labels: { severity: warning }
        annotations:
          summary: "Fairlead cannot read {{ $labels.cluster }}, so faults there go unseen."
      - alert: FairleadSyncFailing
        expr: sum by (cluster) (rate(fairlead_sync_errors_total[5m])) > 0
        for: 10m
        labels: { severity: warning }
        annotations:
          summary: "The sync engine keeps failing to write for {{ $labels.cluster }}."
      - alert: FairleadSyncSlow
        expr: histogram_quantile(0.95, sum by (le) (rate(fairlead_sync_latency_seconds_bucket[10m]))) > 2.5
        for: 10m
        labels: { severity: warning }
        annotations:
          summary: "Endpoint changes take over 2.5 s to reach their consumers."
      - alert: FairleadWriterMissing
        expr: max by (code) (fairlead_findings{code=~"engine-not-running|gateway-not-running"}) > 0
        for: 2m
        labels: { severity: critical }
        annotations:
          summary: "Services depend on a part of Fairlead that has stopped: {{ $labels.code }}."
      - alert: FairleadInternalError
        # Such a service has no endpoint counts, so the alerts on those resolve although nothing has recovered.
        expr: max(fairlead_findings{code="internal-error"}) > 0
        for: 1m
        labels: { severity: critical }
        annotations:
          summary: "Fairlead cannot diagnose {{ $value }} services, so faults in them go unseen."
