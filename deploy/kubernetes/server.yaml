apiVersion: apps/v1
kind: Deployment
metadata:
  name: sortie
spec:
  # The autoscaler below sets the replicas. A number here would undo that on every apply.
  strategy:
    # A draining server's worlds need somewhere to go.
    rollingUpdate: {maxSurge: 1, maxUnavailable: 0}
  selector:
    matchLabels: {app.kubernetes.io/name: sortie-server}
  template:
    metadata:
      labels: {app.kubernetes.io/name: sortie-server}
      annotations:
        prometheus.io/scrape: "true"
        prometheus.io/port: "9678"
    spec:
      automountServiceAccountToken: false
      enableServiceLinks: false
      # The server drains for up to 20 s, and then takes up to 9 s to stop.
      terminationGracePeriodSeconds: 30
      securityContext:
        runAsNonRoot: true
        fsGroup: 10001
        seccompProfile: {type: RuntimeDefault}
      topologySpreadConstraints:
        - maxSkew: 1
          topologyKey: kubernetes.io/hostname
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels: {app.kubernetes.io/name: sortie-server}
      containers:
        - name: server
          image: sortie
          imagePullPolicy: IfNotPresent
          ports:
            - {name: grpc, containerPort: 7678}
            - {name: health, containerPort: 7679}
            - {name: metrics, containerPort: 9678}
          # The server takes its threads and its memory budget from the limits.
          resources:
            requests: {cpu: "2", memory: 2Gi}
            limits: {cpu: "2", memory: 2Gi}
          readinessProbe:
            grpc: {port: 7679}
            periodSeconds: 2
            timeoutSeconds: 2
          livenessProbe:
            grpc: {port: 7679, service: liveness}
            periodSeconds: 10
            timeoutSeconds: 5
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          volumeMounts:
            - {name: secrets, mountPath: /run/secrets/sortie, readOnly: true}
      volumes:
        - name: secrets
          projected:
            defaultMode: 0440
            sources:
              - secret: {name: sortie-token}
              - secret: {name: sortie-tls}
---
# Headless: the name has one address for each ready server, and the SDK chooses among them.
apiVersion: v1
kind: Service
metadata:
  name: sortie
spec:
  clusterIP: None
  selector: {app.kubernetes.io/name: sortie-server}
  ports:
    - {name: grpc, port: 7678}
    - {name: metrics, port: 9678}
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: sortie
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: sortie}
  minReplicas: 3
  maxReplicas: 20
  metrics:
    # Low enough that two servers can take the worlds of a third.
    - type: Resource
      resource:
        name: cpu
        target: {type: Utilization, averageUtilization: 50}
  behavior:
    # Each world of a server that goes must be loaded on another, so it shrinks slowly.
    scaleDown:
      stabilizationWindowSeconds: 600
      policies:
        - {type: Pods, value: 1, periodSeconds: 120}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: sortie
spec:
  maxUnavailable: 1
  selector:
    matchLabels: {app.kubernetes.io/name: sortie-server}
