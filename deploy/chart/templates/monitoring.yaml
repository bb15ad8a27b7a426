{{- $it := dict "root" . "part" "metrics" }}
{{- $monitor := .Values.metrics.serviceMonitor | default dict }}
{{- $rule := .Values.metrics.prometheusRule | default dict }}
{{- if $monitor.enabled }}
apiVersion: v1
kind: Service
metadata:
  {{- include "fairlead.metadata" $it | nindent 2 }}
spec:
  clusterIP: None
  publishNotReadyAddresses: true
  # The Pods of every part.
  selector:
    {{- omit (include "fairlead.selector" $it | fromYaml) "app.kubernetes.io/component" | toYaml | nindent 4 }}
  ports:
    - { name: metrics, port: 9464, targetPort: metrics }
---
apiVersion: monitoring.coreos.com/v1
kind: ServiceMonitor
metadata:
  {{- include "fairlead.metadata" (merge (dict "labels" $monitor.labels) $it) | nindent 2 }}
spec:
  selector:
    matchLabels:
      {{- include "fairlead.selector" $it | nindent 6 }}
  endpoints:
    - port: metrics
      interval: {{ $monitor.interval | default "30s" | quote }}
      relabelings:
        # The operator names the scraped Service in `service`, and Fairlead's label would become `exported_service`.
        - { action: labeldrop, regex: service }
{{- end }}
{{- if $rule.enabled }}
---
apiVersion: monitoring.coreos.com/v1
kind: PrometheusRule
metadata:
  {{- include "fairlead.metadata" (merge (dict "labels" $rule.labels) $it) | nindent 2 }}
spec:
  {{- .Files.Get "files/alerts.yaml" | fromYaml | toYaml | nindent 2 }}
{{- end }}
