{{- $own := .Values.gateway }}
{{- if $own.enabled }}
{{- $it := dict "root" . "part" "gateway" }}
{{- $first := int $own.ports.first }}
{{- $last := int $own.ports.last }}
{{- if or (lt $first 1024) (gt $first $last) (gt $last 65535) (and (le $first 9464) (ge $last 9464)) }}
  {{- fail "gateway.ports must rise within 1024 to 65535, and leave out 9464, which is the port of the probes." }}
{{- end }}
{{- $address := required "Set gateway.address to the name or IP address that clients call." $own.address }}
{{- $args := list "gateway" "--bind=0.0.0.0" (printf "--address=%s" $address) (printf "--port-range=%d-%d" $first $last) }}
{{ include "fairlead.deployment" (dict "root" . "part" "gateway" "args" $args "strategy" "Recreate") }}
---
apiVersion: v1
kind: Service
metadata:
  {{- include "fairlead.metadata" $it | nindent 2 }}
  annotations: {{ toJson $own.service.annotations }}
spec:
  type: {{ $own.service.type }}
  selector:
    {{- include "fairlead.selector" $it | nindent 4 }}
  ports:
    {{- range untilStep $first (int (add1 $last)) 1 }}
    - { name: tcp-{{ . }}, port: {{ . }} }
    {{- end }}
{{- end }}
