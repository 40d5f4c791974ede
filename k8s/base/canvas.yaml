# Rooms, layout, import and export.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: charrette-canvas
spec:
  selector:
    matchLabels: {app.kubernetes.io/name: charrette-canvas}
  template:
    metadata:
      labels: {app.kubernetes.io/name: charrette-canvas}
    spec:
      containers:
        - name: service
          image: charrette
          command: [charrette-canvas]
          args: ["--listen=0.0.0.0:7423", "--metrics-listen=0.0.0.0:9464"]
          ports:
            - {name: grpc, containerPort: 7423}
            - {name: metrics, containerPort: 9464}
          envFrom:
            - configMapRef: {name: charrette}
          env:
            - name: CHARRETTE_SERVICE_TOKEN
              valueFrom:
                secretKeyRef: {name: charrette, key: service-token}
            - name: CHARRETTE_JWT_SECRET
              valueFrom:
                secretKeyRef: {name: charrette, key: jwt-secret, optional: true}
            - name: CHARRETTE_DATABASE_URL
              valueFrom:
                secretKeyRef: {name: charrette, key: database-url}
          readinessProbe:
            grpc: {port: 7423}
            periodSeconds: 2
            timeoutSeconds: 2
          resources:
            requests: {cpu: 250m, memory: 128Mi}
            limits: {memory: 1Gi}
---
apiVersion: v1
kind: Service
metadata:
  name: charrette-canvas
spec:
  # Headless, so that callers see every pod and spread their calls themselves.
  clusterIP: None
  selector: {app.kubernetes.io/name: charrette-canvas}
  ports:
    - {name: grpc, port: 7423, targetPort: grpc, appProtocol: grpc}
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: charrette-canvas
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: charrette-canvas}
  minReplicas: 2
  maxReplicas: 8
  metrics:
    - type: Resource
      resource:
        name: cpu
        target: {type: Utilization, averageUtilization: 80}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: charrette-canvas
spec:
  maxUnavailable: 1
  selector:
    matchLabels: {app.kubernetes.io/name: charrette-canvas}
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: charrette-canvas
spec:
  podSelector:
    matchLabels: {app.kubernetes.io/name: charrette-canvas}
  policyTypes: [Ingress]
  ingress:
    - from:
        - podSelector: {matchLabels: {app.kubernetes.io/name: charrette-api-gateway}}
        - podSelector: {matchLabels: {app.kubernetes.io/name: charrette-session}}
        - podSelector: {matchLabels: {app.kubernetes.io/name: charrette-agent}}
        - namespaceSelector: {}
          podSelector: {matchLabels: {charrette-client: "true"}}
      ports: [{port: grpc}]
    - from:
        - namespaceSelector: {matchLabels: {charrette-metrics: "true"}}
      ports: [{port: metrics}]
