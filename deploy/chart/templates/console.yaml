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
{{- with $own.historyRetention }}
  {{- $args = append $args (printf "--history-retention=%v" .) }}
{{- end }}
{{- if has "oidc" $own.signIn }}
  {{- $args = append $args (printf "--oidc-issuer=%s" (required "Set console.oidc.issuer." $own.oidc.issuer)) }}
  {{- $args = append $args (printf "--oidc-client-id=%s" (required "Set console.oidc.clientId." $own.oidc.clientId)) }}
  {{- $env = append $env (dict "name" "FAIRLEAD_OIDC_CLIENT_SECRET" "valueFrom" (dict "secretKeyRef" (dict "name" $own.signInSecret "key" "oidc-client-secret" "optional" true))) }}
{{- end }}
{{- /* The history and its journal take up to 512Mi, and a Pod that passes the limit is evicted. */}}
{{- $pod := dict "root" . "part" "console" "args" $args "env" $env "port" 3000 "state" (dict "emptyDir" (dict "sizeLimit" "1Gi")) }}
{{- $claim := $own.persistence | default dict }}
{{- if $claim.enabled }}
  {{- if $own.stateVolume }}
    {{- fail "Set console.persistence.enabled or console.stateVolume, and not both." }}
  {{- end }}
  {{- if not (has $claim.accessMode (list "ReadWriteOnce" "ReadWriteMany")) }}
    {{- fail "Set console.persistence.accessMode to ReadWriteOnce or ReadWriteMany." }}
  {{- end }}
  {{- $_ := set $pod "state" (dict "persistentVolumeClaim" (dict "claimName" (include "fairlead.name" $it))) }}
  {{- if eq $claim.accessMode "ReadWriteOnce" }}
    {{- /* One node at a time can mount it, so its Pods go to one node. Pods from before the claim lack the label. */}}
    {{- $_ = set $pod "podLabels" (dict "fairlead.dev/claim" (include "fairlead.name" $it)) }}
    {{- $together := dict "topologyKey" "kubernetes.io/hostname" "labelSelector" (dict "matchLabels" $pod.podLabels) }}
    {{- $affinity := deepCopy ($own.affinity | default dict) }}
    {{- $terms := append (dig "podAffinity" "requiredDuringSchedulingIgnoredDuringExecution" list $affinity) $together }}
    {{- $_ = set $pod "affinity" (mergeOverwrite $affinity (dict "podAffinity" (dict "requiredDuringSchedulingIgnoredDuringExecution" $terms))) }}
    {{- /* That node may have no room for one more. An upgrade by server-side apply could not switch to Recreate. */}}
    {{- $_ = set $pod "rollingUpdate" (dict "maxSurge" 0 "maxUnavailable" 1) }}
  {{- end }}
apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  {{- include "fairlead.metadata" $it | nindent 2 }}
  annotations:
    # The history outlasts `helm uninstall`.
    helm.sh/resource-policy: keep
spec:
  accessModes: [{{ $claim.accessMode }}]
  {{- with $claim.storageClass }}
  storageClassName: {{ quote . }}
  {{- end }}
  resources:
    requests: { storage: {{ quote $claim.size }} }
---
{{- end }}
{{ include "fairlead.deployment" $pod }}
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
