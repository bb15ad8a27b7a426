# An Alertmanager configuration that posts each of Fairlead's problems to Slack. See docs/alerts.md.
route:
  receiver: fairlead-slack
  group_by: [alertname, cluster, kind, service_namespace, service]
  group_wait: 30s
  group_interval: 1m
  repeat_interval: 4h
  routes:
    # Not by alertname: a warning that turns critical is the same problem, and must not be posted as resolved.
    - matchers: ['problem != ""']
      group_by: [problem]

receivers:
  - name: fairlead-slack
    slack_configs:
      # The file holds the URL of an incoming webhook, which is a secret and chooses the channel.
      - api_url_file: /etc/alertmanager/slack-webhook-url
        send_resolved: true
        # Annotations quote the clusters. So Slack formats none of the fields in use, and & < > are escaped in each.
        mrkdwn_in: [pretext]
        color: >-
          {{ $color := "good" }}{{ range .Alerts.Firing }}
          {{- if eq .Labels.severity "critical" }}{{ $color = "danger" }}{{ else if eq $color "good" }}{{ $color = "warning" }}{{ end }}
          {{- end }}{{ $color }}
        title: &title >-
          {{ if eq .Status "resolved" }}Resolved: {{ end }}{{ with index (or .Alerts.Firing .Alerts) 0 }}
          {{- .Annotations.summary | reReplaceAll "&" "&amp;" | reReplaceAll "<" "&lt;" | reReplaceAll ">" "&gt;" }}{{ end }}
        fallback: *title
        title_link: "{{ (index (or .Alerts.Firing .Alerts) 0).Annotations.link }}"
        text: |-
          {{ with .Alerts.Firing }}{{ with (index . 0).Annotations }}
          {{- .description | reReplaceAll "&" "&amp;" | reReplaceAll "<" "&lt;" | reReplaceAll ">" "&gt;" }}
          {{- with .cause }}
          Cause: {{ . | reReplaceAll "&" "&amp;" | reReplaceAll "<" "&lt;" | reReplaceAll ">" "&gt;" }}{{ end }}
          {{- with .services }}
          Services: {{ . }}{{ end }}
          {{- end }}{{ else }}{{ if .GroupLabels.problem }}It has closed, or has become part of another problem.{{ end }}{{ end }}
        footer: "{{ range or .Alerts.Firing .Alerts }}{{ .Labels.alertname }} ({{ .Labels.severity }}) {{ end }}"
