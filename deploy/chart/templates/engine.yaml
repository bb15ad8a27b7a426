{{- if .Values.engine.enabled }}
{{- if eq .Values.engine.kubeconfigSecret .Values.console.kubeconfigSecret }}
  {{- fail "Give engine.kubeconfigSecret a Secret of its own: the console must not hold credentials that write." }}
{{- end }}
{{ include "fairlead.deployment" (dict "root" . "part" "engine" "args" (list "sync" "--watch")) }}
{{- end }}
