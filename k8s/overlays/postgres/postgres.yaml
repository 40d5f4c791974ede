# One instance with no backups: enough to try the suite, not to keep a company's designs in.
apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: charrette-postgres
spec:
  serviceName: charrette-postgres
  selector:
    matchLabels: {app.kubernetes.io/name: charrette-postgres}
  template:
    metadata:
      labels: {app.kubernetes.io/name: charrette-postgres}
    spec:
      automountServiceAccountToken: false
      securityContext:
        runAsNonRoot: true
        runAsUser: 999
        runAsGroup: 999
        fsGroup: 999
        fsGroupChangePolicy: OnRootMismatch
        seccompProfile: {type: RuntimeDefault}
      containers:
        - name: postgres
          image: postgres:17
          # Eight replicas each of session and canvas open up to 11 connections apiece.
          args: [-c, max_connections=200]
          ports:
            - {name: postgres, containerPort: 5432}
          env:
            - {name: POSTGRES_USER, value: charrette}
            - {name: PGDATA, value: /var/lib/postgresql/data/pgdata}
            - name: POSTGRES_PASSWORD
              valueFrom:
                secretKeyRef: {name: charrette, key: database-password}
          readinessProbe:
            exec: {command: [pg_isready, -h, 127.0.0.1, -U, charrette]}
            periodSeconds: 5
          resources:
            requests: {cpu: 250m, memory: 512Mi}
            limits: {memory: 2Gi}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          volumeMounts:
            - {name: data, mountPath: /var/lib/postgresql/data}
            - {name: sockets, mountPath: /var/run/postgresql}
            - {name: tmp, mountPath: /tmp}
      volumes:
        - {name: sockets, emptyDir: {}}
        - {name: tmp, emptyDir: {}}
  volumeClaimTemplates:
    - metadata: {name: data}
      spec:
        accessModes: [ReadWriteOnce]
        resources:
          requests: {storage: 10Gi}
---
apiVersion: v1
kind: Service
metadata:
  name: charrette-postgres
spec:
  selector: {app.kubernetes.io/name: charrette-postgres}
  ports:
    - {name: postgres, port: 5432, targetPort: postgres}
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: charrette-postgres
spec:
  podSelector:
    matchLabels: {app.kubernetes.io/name: charrette-postgres}
  policyTypes: [Ingress]
  ingress:
    - from:
        - podSelector: {matchLabels: {app.kubernetes.io/name: charrette-session}}
        - podSelector: {matchLabels: {app.kubernetes.io/name: charrette-canvas}}
      ports: [{port: postgres}]
