# A StatefulSet, because a pod's journal may hold the only copy of a check-in, and its successor has to find it.
apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: daymark
spec:
  serviceName: daymark-pods
  replicas: 2
  # A pod that cannot start does not hold up the others. Updates still go one pod at a time.
  podManagementPolicy: Parallel
  minReadySeconds: 10
  persistentVolumeClaimRetentionPolicy:
    whenDeleted: Retain
    whenScaled: Retain
  selector:
    matchLabels:
      app.kubernetes.io/name: daymark
  template:
    metadata:
      labels:
        app.kubernetes.io/name: daymark
    spec:
      # The pause before the stop, the 30 seconds that the server gets, and some to spare.
      terminationGracePeriodSeconds: 50
      automountServiceAccountToken: false
      enableServiceLinks: false
      securityContext:
        runAsNonRoot: true
        # The image's user `node`.
        runAsUser: 1000
        runAsGroup: 1000
        fsGroup: 1000
        fsGroupChangePolicy: OnRootMismatch
        seccompProfile:
          type: RuntimeDefault
      topologySpreadConstraints:
        - topologyKey: kubernetes.io/hostname
          maxSkew: 1
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels:
              app.kubernetes.io/name: daymark
      containers:
        - name: daymark
          image: daymark
          ports:
            - name: http
              containerPort: 3000
          envFrom:
            - configMapRef:
                name: daymark
          # Named one by one, so that a pod does not start while one is missing.
          env:
            - name: REDIS_URL
              valueFrom:
                secretKeyRef: { name: daymark, key: REDIS_URL }
            - name: DATABASE_URL
              valueFrom:
                secretKeyRef: { name: daymark, key: DATABASE_URL }
            - name: DAYMARK_ADMIN_KEY
              valueFrom:
                secretKeyRef: { name: daymark, key: DAYMARK_ADMIN_KEY }
          # The port opens after the migrations, which must not be cut short. A start that fails ends by itself.
          startupProbe:
            httpGet: { path: /health/live, port: http }
            periodSeconds: 2
            timeoutSeconds: 2
            failureThreshold: 1800
          livenessProbe:
            httpGet: { path: /health/live, port: http }
            periodSeconds: 10
            timeoutSeconds: 5
            failureThreshold: 6
          readinessProbe:
            httpGet: { path: /health/ready, port: http }
            periodSeconds: 5
            timeoutSeconds: 3
            failureThreshold: 2
          lifecycle:
            # Requests keep coming until every proxy has heard that the pod is leaving.
            preStop:
              exec:
                command: [sleep, '10']
          resources:
            requests:
              cpu: 500m
              memory: 1Gi
            limits:
              memory: 2Gi
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities:
              drop: [ALL]
          volumeMounts:
            - name: data
              mountPath: /data
            - name: tmp
              mountPath: /tmp
      volumes:
        - name: tmp
          emptyDir:
            sizeLimit: 256Mi
  volumeClaimTemplates:
    - metadata:
        name: data
      spec:
        accessModes: [ReadWriteOnce]
        resources:
          requests:
            storage: 2Gi
