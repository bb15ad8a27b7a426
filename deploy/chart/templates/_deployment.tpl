{{/* A part's Deployment. Besides `root` and `part` it takes `args`, and may take `env`, `port`, `strategy`,
`rollingUpdate`, `podLabels`, `affinity` and `state`, its default state volume. */}}
{{- define "fairlead.deployment" -}}
{{- $all := .root.Values }}
{{- $own := get $all .part }}
{{- $probed := ternary "http" "metrics" (hasKey . "port") }}
{{- $metered := or $all.metrics.enabled (dig "serviceMonitor" "enabled" false $all.metrics) (eq $probed "metrics") }}
{{- if not $all.syncNamespaces }}
  {{- fail "Set syncNamespaces to the namespaces whose services may opt in, such as --set 'syncNamespaces={shop}'." }}
{{- end }}
{{- $args := append .args (printf "--sync-namespaces=%s" (join "," $all.syncNamespaces)) }}
{{- $args = concat $args (list "--kubeconfig=/etc/fairlead/kubeconfig" "--state-dir=/var/lib/fairlead" "--log-format=json") }}
{{- range $name, $context := $all.members }}
  {{- $args = append $args (printf "--member=%s=%s" $name $context) }}
{{- end }}
{{- range $all.viaWorks }}
  {{- $args = append $args (printf "--via-works=%s" .) }}
{{- end }}
{{- if $metered }}
  {{- $args = concat $args (list "--metrics-host=0.0.0.0" "--metrics-port=9464") }}
{{- end -}}
apiVersion: apps/v1
kind: Deployment
metadata:
  {{- include "fairlead.metadata" . | nindent 2 }}
spec:
  replicas: {{ dig "replicas" 1 $own }}
  strategy:
    type: {{ .strategy | default "RollingUpdate" }}
    {{- with .rollingUpdate }}
    rollingUpdate: {{ toJson . }}
    {{- end }}
  selector:
    matchLabels:
      {{- include "fairlead.selector" . | nindent 6 }}
  template:
    metadata:
      labels:
        {{- include "fairlead.selector" . | nindent 8 }}
        {{- with .podLabels }}
        {{- toYaml . | nindent 8 }}
        {{- end }}
      annotations: {{ toJson $own.podAnnotations }}
    spec:
      # Fairlead makes no requests to the cluster that the Pod runs in.
      automountServiceAccountToken: false
      enableServiceLinks: false
      imagePullSecrets: {{ toJson $all.image.pullSecrets }}
      nodeSelector: {{ toJson $own.nodeSelector }}
      tolerations: {{ toJson $own.tolerations }}
      affinity: {{ toJson (.affinity | default $own.affinity) }}
      securityContext:
        runAsNonRoot: true
        runAsUser: 1000
        runAsGroup: 1000
        fsGroup: 1000
        # By default each mount would open the state files, which are private, to the group.
        fsGroupChangePolicy: OnRootMismatch
        seccompProfile: { type: RuntimeDefault }
      containers:
        - name: {{ .part }}
          image: {{ printf "%s:%v" (required "Set image.repository to where you pushed the image." $all.image.repository) ($all.image.tag | default .root.Chart.AppVersion) | quote }}
          imagePullPolicy: {{ $all.image.pullPolicy }}
          args: {{ toJson (concat $args $own.extraArgs) }}
          env: {{ toJson (concat (.env | default list) $own.env) }}
          ports:
            {{- with .port }}
            - { name: http, containerPort: {{ . }} }
            {{- end }}
            {{- if $metered }}
            - { name: metrics, containerPort: 9464 }
            {{- end }}
          livenessProbe:
            httpGet: { path: /healthz, port: {{ $probed }} }
            timeoutSeconds: 5
            failureThreshold: 6
          readinessProbe:
            httpGet: { path: /readyz, port: {{ $probed }} }
            timeoutSeconds: 5
            periodSeconds: 5
          resources: {{ toJson $own.resources }}
          securityContext:
            readOnlyRootFilesystem: true
            allowPrivilegeEscalation: false
            capabilities: { drop: [ALL] }
          volumeMounts:
            - { name: kubeconfig, mountPath: /etc/fairlead, readOnly: true }
            - { name: tmp, mountPath: /tmp }
            - { name: state, mountPath: /var/lib/fairlead }
            {{- range $own.volumeMounts }}
            - {{ toJson . }}
            {{- end }}
      volumes:
        - name: kubeconfig
          secret: { secretName: {{ $own.kubeconfigSecret | quote }}, defaultMode: 288 }
        - name: tmp
          emptyDir: { sizeLimit: 512Mi }
        - {{ toJson (merge (dict "name" "state") ($own.stateVolume | default .state | default (dict "emptyDir" (dict "sizeLimit" "512Mi")))) }}
        {{- range $own.volumes }}
        - {{ toJson . }}
        {{- end }}
{{- end }}
