apiVersion: apps/v1
kind: Deployment
metadata:
  name: gamenight
spec:
  replicas: 2
  strategy:
    rollingUpdate: { maxUnavailable: 0, maxSurge: 1 }
  selector:
    matchLabels: { app: gamenight }
  template:
    metadata:
      labels: { app: gamenight }
      annotations:
        prometheus.io/scrape: "true"
        prometheus.io/port: "8000"
    spec:
      automountServiceAccountToken: false
      # Or the Service would set GAMENIGHT_PORT to a URL.
      enableServiceLinks: false
      terminationGracePeriodSeconds: 15
      securityContext:
        runAsNonRoot: true
        seccompProfile: { type: RuntimeDefault }
      topologySpreadConstraints:
        - maxSkew: 1
          topologyKey: kubernetes.io/hostname
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels: { app: gamenight }
      containers:
        - name: gamenight
          image: gamenight:0.1.0 # as you pushed it to your registry
          ports:
            - { name: http, containerPort: 8000 }
          env:
            - name: REDIS_PASSWORD
              valueFrom:
                secretKeyRef: { name: gamenight-redis, key: password }
            - { name: GAMENIGHT_REDIS_URL, value: "redis://:$(REDIS_PASSWORD)@gamenight-redis" }
            - name: PGPASSWORD
              valueFrom:
                secretKeyRef: { name: gamenight-postgres, key: password }
            - name: GAMENIGHT_DATABASE_URL
              value: postgresql://gamenight@gamenight-postgres/gamenight
            # No default is safe: whoever calls from these addresses may name any client.
            - name: GAMENIGHT_TRUSTED_PROXY
              valueFrom:
                configMapKeyRef: { name: gamenight, key: trusted-proxy }
            - { name: GAMENIGHT_DRAIN_SECONDS, value: "5" }
            - { name: GAMENIGHT_BOT_PROCESSES, value: "2" }
          startupProbe:
            httpGet: { path: /healthz, port: http }
            periodSeconds: 1
            failureThreshold: 60
          livenessProbe:
            httpGet: { path: /healthz, port: http }
            timeoutSeconds: 5
          readinessProbe:
            httpGet: { path: /readyz, port: http }
            periodSeconds: 2
            timeoutSeconds: 4
          resources:
            requests: { cpu: "1", memory: 512Mi }
            limits: { memory: 1536Mi }
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: { drop: [ALL] }
          volumeMounts:
            - { name: tmp, mountPath: /tmp }
      volumes:
        - { name: tmp, emptyDir: {} }
---
apiVersion: v1
kind: Service
metadata:
  name: gamenight
spec:
  selector: { app: gamenight }
  ports:
    - { name: http, port: 80, targetPort: http }
---
# Pods share a range of addresses, so this is what tells the proxy from the others.
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: gamenight
spec:
  podSelector:
    matchLabels: { app: gamenight }
  policyTypes: [Ingress]
  ingress:
    - from:
        # Both must hold, since anyone may label a pod in a namespace of their own.
        - namespaceSelector:
            matchLabels: { gamenight-access: "true" }
          podSelector:
            matchLabels: { gamenight-access: "true" }
      ports:
        - { port: 8000 }
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: gamenight
spec:
  maxUnavailable: 1
  selector:
    matchLabels: { app: gamenight }
