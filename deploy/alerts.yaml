# Prometheus rules that raise one alert for each problem. docs/alerts.md describes them.
# deploy/chart/files/alerts.yaml is a copy for Helm, which `npm run docs` writes.
groups:
  # These rules build on each other and on their own last results. Keep them in one group, and in this order.
  - name: fairlead
    interval: 30s
    rules:
      # Each replica of the console reports every problem. The one that sees the worst speaks for all.
      - record: fairlead:problem_services:seen
        expr: |
          max by (problem, class, severity, cluster, kind, service_namespace, service, code, title, effect, cause, link) (
            topk by (problem) (1, fairlead_problem_services{severity="critical"})
            or on (problem) topk by (problem) (1, fairlead_problem_services)
          )

      # No console is scraped, or none has read the fleet.
      - record: fairlead:blind
        expr: absent(fairlead_view_complete == 1)

      # A problem that is no longer seen has closed only if a console could have seen it.
      - record: fairlead:problem:unrefuted
        expr: |
          group by (problem) (
            fairlead:problem_services:seen
            or fairlead:problem_services:open and on () fairlead:blind
            or fairlead:problem_services:open and on (cluster)
              max by (cluster) (fairlead_cluster_readable and on (instance) fairlead_view_complete) == 0
            or fairlead:problem_services:open and on (kind, service_namespace, service) fairlead_service_undiagnosed
            or fairlead:problem_services:open{service="", class=~"broken|no-live|dead|lacking|degraded"}
              and on () fairlead_service_undiagnosed
          )

      # An alert that fires keeps its last words until its problem has been gone for a while.
      - record: fairlead:problem_services:open
        expr: |
          fairlead:problem_services:seen
          or on (problem) (
            fairlead:problem_services:open
            and on (problem) ALERTS{alertstate="firing"}
            and on (problem) count_over_time(fairlead:problem:unrefuted[2m])
          )

      # The class chooses the alert's name, so a problem keeps the one that it began with. Only a warning gives way, to a
      # critical alert, and not before that fires.
      - record: fairlead:problem:class
        expr: |
          group by (problem, severity, class) (
            fairlead:problem:class and on (problem, severity) (fairlead:problem_services:open or ALERTS{alertstate="firing"})
            or fairlead:problem:class{severity="warning"} and on (problem) fairlead:problem_services:open
            or on (problem, severity) fairlead:problem_services:open
          )
          unless on (problem, severity)
            label_replace(group by (problem) (ALERTS{alertstate="firing", severity="critical"}), "severity", "warning", "", "")

      # An empty value drops a label. What may change while a problem lasts goes into annotations, as a change of labels
      # would make a new alert. After Prometheus restarts, a problem's old words linger beside the new, hence each `topk`.
      - alert: KarmadaMemberDown
        expr: topk by (problem) (1, fairlead:problem_services:open and on (problem) fairlead:problem:class{class="member-down"})
        for: 2m
        labels: &critical { severity: critical, class: "", code: "", title: "", effect: "", cause: "", link: "" }
        annotations: &words
          summary: "{{ $labels.title }}"
          description: "{{ $labels.effect }}"
          cause: "{{ or $labels.cause $labels.code }}"
          services: '{{ printf "%.0f" $value }}'
          link: "{{ $labels.link }}"
      - alert: KarmadaComponentDown
        expr: topk by (problem) (1, fairlead:problem_services:open and on (problem) fairlead:problem:class{class="component-down"})
        for: 2m
        labels: *critical
        annotations: *words
      - alert: FairleadWriterMissing
        expr: topk by (problem) (1, fairlead:problem_services:open and on (problem) fairlead:problem:class{class="writer-missing"})
        for: 2m
        labels:
          { severity: critical, class: "", code: "{{ $labels.problem }}", title: "", effect: "", cause: "", link: "" }
        annotations: *words
      - alert: FairleadInternalError
        expr: topk by (problem) (1, fairlead:problem_services:open and on (problem) fairlead:problem:class{class="internal-error"})
        for: 1m
        labels: *critical
        annotations: *words
      - alert: MultiClusterServiceBroken
        expr: topk by (problem) (1, fairlead:problem_services:open and on (problem) fairlead:problem:class{class="broken"})
        for: 1m
        labels: *critical
        annotations: *words
      - alert: MultiClusterServiceNoLiveEndpoints
        expr: topk by (problem) (1, fairlead:problem_services:open and on (problem) fairlead:problem:class{class="no-live"})
        for: 1m
        labels: *critical
        annotations: *words
      - alert: MultiClusterServiceDeadEndpoints
        expr: topk by (problem) (1, fairlead:problem_services:open and on (problem) fairlead:problem:class{class="dead"})
        for: 2m
        labels: *critical
        annotations: *words
      - alert: KarmadaComponentImpaired
        expr: topk by (problem) (1, fairlead:problem_services:open and on (problem) fairlead:problem:class{class="component-impaired"})
        for: 5m
        labels: &warning { severity: warning, class: "", code: "", title: "", effect: "", cause: "", link: "" }
        annotations: *words
      - alert: FairleadCannotReadCluster
        expr: topk by (problem) (1, fairlead:problem_services:open and on (problem) fairlead:problem:class{class="unreadable"})
        for: 5m
        labels: *warning
        annotations: *words
      - alert: FairleadSyncFailing
        expr: topk by (problem) (1, fairlead:problem_services:open and on (problem) fairlead:problem:class{class="sync-failing"})
        for: 10m
        labels: *warning
        annotations: *words
      - alert: MultiClusterServiceLacksEndpoints
        expr: topk by (problem) (1, fairlead:problem_services:open and on (problem) fairlead:problem:class{class="lacking"})
        for: 10m
        labels: *warning
        annotations: *words
      - alert: MultiClusterServiceDegraded
        expr: topk by (problem) (1, fairlead:problem_services:open and on (problem) fairlead:problem:class{class="degraded"})
        for: 10m
        labels: *warning
        annotations: *words

      # The address for the links of the remaining alerts.
      - record: fairlead:console:info
        expr: group by (url) (fairlead_console_info) or on () fairlead:console:info

      # A service can fail for long while its cause keeps changing, so that no problem lasts until its alert fires.
      - alert: MultiClusterServiceUnstable
        expr: |
          group by (kind, service_namespace, service) (
            (fairlead_service_health{health="broken"} or fairlead_service_dead_endpoints > 0)
            unless on (kind, service_namespace, service) ALERTS{alertstate="firing", severity="critical", problem!=""}
            unless on () ALERTS{alertstate="firing", severity="critical", problem!="", service=""}
            or ALERTS{alertname="MultiClusterServiceUnstable", alertstate="firing", severity="critical"} and on () fairlead:blind
          )
        for: 5m
        labels: { severity: critical }
        annotations:
          summary: "Calls to {{ $labels.service_namespace }}/{{ $labels.service }} keep failing, for changing causes."
          link: &service-page '{{ with query "fairlead:console:info" }}{{ . | first | label "url" }}/services/{{ urlquery $labels.service_namespace }}/{{ urlquery $labels.service }}?kind={{ $labels.kind }}{{ end }}'
      - alert: MultiClusterServiceUnstable
        expr: |
          group by (kind, service_namespace, service) (
            fairlead_service_missing_endpoints > 0
            unless on (kind, service_namespace, service)
              (ALERTS{alertstate="firing", problem!=""} or ALERTS{alertstate="firing", severity="critical"})
            unless on () ALERTS{alertstate="firing", problem!="", service=""}
            or ALERTS{alertname="MultiClusterServiceUnstable", alertstate="firing", severity="warning"} and on () fairlead:blind
          )
        for: 30m
        labels: { severity: warning }
        annotations:
          summary: "{{ $labels.service_namespace }}/{{ $labels.service }} keeps lacking endpoints, for changing causes."
          link: *service-page

      # An engine or a gateway has credentials and routes of its own, so it can fail where the console sees no problem.
      # These two stay quiet where a problem tells the same, unless they fired first.
      - alert: FairleadCannotReadCluster
        expr: |
          min by (cluster) (fairlead_cluster_readable) == 0
          unless on (cluster) (
            (
              fairlead:problem_services:open{problem=~"cluster .+"}
              or fairlead_cluster_readable and on () fairlead:problem_services:open{problem=~"(aggregated-)?apiserver"}
            )
            unless on (cluster) ALERTS{alertname="FairleadCannotReadCluster", alertstate="firing", problem=""}
          )
        for: 5m
        labels: { severity: warning }
        annotations:
          summary: "Fairlead cannot read {{ $labels.cluster }}, so faults there go unseen."
          link: &cluster-page '{{ with query "fairlead:console:info" }}{{ . | first | label "url" }}/clusters/{{ urlquery $labels.cluster }}{{ end }}'
      - alert: FairleadSyncFailing
        expr: |
          sum by (cluster) (rate(fairlead_sync_errors_total[5m])) > 0
          unless on (cluster) (
            (
              fairlead:problem_services:open{problem=~"(cluster|sync-failing) .+"}
              or fairlead_sync_errors_total and on () fairlead:problem_services:open{problem=~"(aggregated-)?apiserver"}
            )
            unless on (cluster) ALERTS{alertname="FairleadSyncFailing", alertstate="firing", problem=""}
          )
        for: 10m
        labels: { severity: warning }
        annotations:
          summary: "The sync engine keeps failing to write for {{ $labels.cluster }}."
          link: *cluster-page
      - alert: FairleadSyncSlow
        expr: histogram_quantile(0.95, sum by (le) (rate(fairlead_sync_latency_seconds_bucket[10m]))) > 2.5
        for: 10m
        labels: { severity: warning }
        annotations:
          summary: "Endpoint changes take over 2.5 s to reach their consumers."

      - record: fairlead:drained_services:open
        expr: |
          max by (cluster) (fairlead_drained_services > 0 and time() - fairlead_drained_since_timestamp_seconds > 24 * 3600)
          or fairlead:drained_services:open and on () fairlead:blind
      - alert: FairleadDrainLeftInPlace
        expr: fairlead:drained_services:open
        for: 5m
        labels: { severity: warning }
        annotations:
          summary: "{{ $labels.cluster }} has been drained for over a day."
          description: "Other clusters do not use its endpoints. Run: fairlead restore {{ $labels.cluster }}"
          services: '{{ printf "%.0f" $value }}'
          link: *cluster-page

      - alert: FairleadHistoryNotKept
        expr: |
          min(fairlead_history_writable) == 0
          or group(ALERTS{alertname="FairleadHistoryNotKept", alertstate="firing"}) and on () absent(fairlead_history_writable)
        for: 10m
        labels: { severity: warning }
        annotations:
          summary: "Fairlead cannot write its history."
          description: "What happens now will not be on record. Check that the volume of --state-dir is writable and not full."
          link: '{{ with query "fairlead:console:info" }}{{ . | first | label "url" }}/history{{ end }}'

      # A console that cannot read the control plane raises KarmadaComponentDown instead.
      - alert: FairleadConsoleAbsent
        expr: fairlead:blind unless on () fairlead:problem_services:seen{problem=~"(aggregated-)?apiserver"}
        for: 5m
        labels: { severity: critical }
        annotations:
          summary: "No Fairlead console reports on the fleet."
          description: "It is down, is not scraped, or does not finish loading. New faults go unseen, and open alerts cannot resolve."
