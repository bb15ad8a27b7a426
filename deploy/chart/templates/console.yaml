{{- $own := .Values.console }}
{{- $it := dict "root" . "part" "console" }}
{{- $url := required "Set console.publicUrl to the address that users open." $own.publicUrl }}
{{- $args := list "serve" "--no-engine" "--host=0.0.0.0" "--port=3000" (printf "--public-url=%s" $url) (printf "--sign-in=%s" (join "," $own.signIn)) }}
{{- $env := list (dict "name" "FAIRLEAD_SESSION_SECRET" "valueFrom" (dict "secretKeyRef" (dict "name" $own.signInSecret "key" "session-secret"))) }}
{{- if $own.trustProxy }}
  {{- $args = append $args "--trust-proxy" }}
{{- end }}
{{- with $own.outageAccess }}
  {{- $args = append $args (printf "--outage-access=%v" .) }}
{{- end }}
{{- if has "oidc" $own.signIn }}
  {{- $args = append $args (printf "--oidc-issuer=%s" (required "Set console.oidc.issuer." $own.oidc.issuer)) }}
  {{- $args = append $args (printf "--oidc-client-id=%s" (required "Set console.oidc.clientId." $own.oidc.clientId)) }}
  {{- $env = append $env (dict "name" "FAIRLEAD_OIDC_CLIENT_SECRET" "valueFrom" (dict "secretKeyRef" (dict "name" $own.signInSecret "key" "oidc-client-secret" "optional" true))) }}
{{- end }}
{{ include "fairlead.deployment" (dict "root" . "part" "console" "args" $args "env" $env "port" 3000) }}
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
    - { name: http, port: {{ $own.service.port }}, targetPort: http }
