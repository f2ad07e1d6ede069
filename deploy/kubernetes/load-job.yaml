# One load test of the servers. Its figures are in its log.
apiVersion: batch/v1
kind: Job
metadata:
  name: sortie-load
  namespace: sortie
spec:
  backoffLimit: 0
  activeDeadlineSeconds: 600
  ttlSecondsAfterFinished: 3600
  template:
    metadata:
      labels: {app.kubernetes.io/name: sortie-load}
    spec:
      restartPolicy: Never
      automountServiceAccountToken: false
      enableServiceLinks: false
      securityContext:
        runAsNonRoot: true
        fsGroup: 10001
        seccompProfile: {type: RuntimeDefault}
      containers:
        - name: load
          image: sortie
          imagePullPolicy: IfNotPresent
          command:
            - sortie-load
            - --server=sortie:7678
            - --metrics=sortie:9678
            - --token-file=/run/secrets/sortie/token
            - --tls-ca=/run/secrets/sortie/tls.crt
            - --pilots=3000
            - --worlds=30
            - --seconds=120
            - --json
          # No limit on CPU, since a throttled tester would measure its own delays.
          resources:
            requests: {cpu: "2", memory: 512Mi}
            limits: {memory: 1Gi}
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
              - secret: {name: sortie-tls, items: [{key: tls.crt, path: tls.crt}]}
