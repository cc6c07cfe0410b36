# One PostgreSQL, for players and the archive. While it restarts, play goes on.
apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: gamenight-postgres
spec:
  serviceName: gamenight-postgres
  replicas: 1
  selector:
    matchLabels: { app: gamenight-postgres }
  template:
    metadata:
      labels: { app: gamenight-postgres }
    spec:
      automountServiceAccountToken: false
      securityContext:
        runAsNonRoot: true
        runAsUser: 70
        fsGroup: 70
        fsGroupChangePolicy: OnRootMismatch # PostgreSQL refuses a folder that its group may write
        seccompProfile: { type: RuntimeDefault }
      containers:
        - name: postgres
          image: postgres:18-alpine
          env:
            - { name: POSTGRES_USER, value: gamenight }
            - name: POSTGRES_PASSWORD
              valueFrom:
                secretKeyRef: { name: gamenight-postgres, key: password }
          ports:
            - { name: postgres, containerPort: 5432 }
          # There is no liveness probe, which might kill it again and again while it recovers.
          readinessProbe:
            exec:
              command: [pg_isready, --host, 127.0.0.1, --username, gamenight]
            periodSeconds: 2
          resources:
            requests: { cpu: 250m, memory: 1Gi }
            limits: { memory: 1Gi }
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: { drop: [ALL] }
          volumeMounts:
            - { name: archive, mountPath: /var/lib/postgresql }
            - { name: socket, mountPath: /var/run/postgresql }
            - { name: tmp, mountPath: /tmp }
      volumes:
        - { name: socket, emptyDir: {} }
        - { name: tmp, emptyDir: {} }
  volumeClaimTemplates:
    - metadata:
        name: archive
      spec:
        accessModes: [ReadWriteOnce]
        resources:
          requests: { storage: 20Gi }
---
apiVersion: v1
kind: Service
metadata:
  name: gamenight-postgres
spec:
  clusterIP: None
  selector: { app: gamenight-postgres }
  ports:
    - { name: postgres, port: 5432 }
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: gamenight-postgres
spec:
  podSelector:
    matchLabels: { app: gamenight-postgres }
  ingress:
    - from:
        - podSelector:
            matchLabels: { app: gamenight }
      ports:
        - { port: 5432 }
