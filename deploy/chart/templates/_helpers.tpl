{{/* Each of these takes a dict of the chart's `root` and the name of a `part`. The metadata may take more `labels`. */}}

{{- define "fairlead.name" -}}
{{ .root.Release.Name | trunc 54 | trimSuffix "-" }}-{{ .part }}
{{- end }}

{{- define "fairlead.selector" -}}
app.kubernetes.io/name: fairlead
app.kubernetes.io/instance: {{ .root.Release.Name | quote }}
app.kubernetes.io/component: {{ .part }}
{{- end }}

{{- define "fairlead.metadata" -}}
name: {{ include "fairlead.name" . }}
namespace: {{ .root.Release.Namespace | quote }}
labels:
  {{- include "fairlead.selector" . | nindent 2 }}
  app.kubernetes.io/version: {{ .root.Chart.AppVersion | quote }}
  app.kubernetes.io/managed-by: {{ .root.Release.Service }}
  {{- range $name, $value := .labels }}
  {{ quote $name }}: {{ quote $value }}
  {{- end }}
{{- end }}
