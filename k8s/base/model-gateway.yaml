# Calls to model providers. Only it holds their keys.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: charrette-model-gateway
spec:
  selector:
    matchLabels: {app.kubernetes.io/name: charrette-model-gateway}
  template:
    metadata:
      labels: {app.kubernetes.io/name: charrette-model-gateway}
    spec:
      containers:
        - name: service
          image: charrette
          command: [charrette-model-gateway]
          args: ["--listen=0.0.0.0:7424", "--metrics-listen=0.0.0.0:9464"]
          ports:
            - {name: grpc, containerPort: 7424}
            - {name: metrics, containerPort: 9464}
          envFrom:
            - configMapRef: {name: charrette}
            - secretRef: {name: charrette-providers, optional: true}
          env:
            - name: CHARRETTE_SERVICE_TOKEN
              valueFrom:
                secretKeyRef: {name: charrette, key: service-token}
          readinessProbe:
            grpc: {port: 7424}
            periodSeconds: 2
            timeoutSeconds: 2
          resources:
            requests: {cpu: 100m, memory: 64Mi}
            limits: {memory: 512Mi}
---
apiVersion: v1
kind: Service
metadata:
  name: charrette-model-gateway
spec:
  # Headless, so that callers see every pod and spread their calls themselves.
  clusterIP: None
  selector: {app.kubernetes.io/name: charrette-model-gateway}
  ports:
    - {name: grpc, port: 7424, targetPort: grpc, appProtocol: grpc}
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: charrette-model-gateway
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: charrette-model-gateway}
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
  name: charrette-model-gateway
spec:
  maxUnavailable: 1
  selector:
    matchLabels: {app.kubernetes.io/name: charrette-model-gateway}
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: charrette-model-gateway
spec:
  podSelector:
    matchLabels: {app.kubernetes.io/name: charrette-model-gateway}
  policyTypes: [Ingress]
  ingress:
    - from:
        - podSelector: {matchLabels: {app.kubernetes.io/name: charrette-agent}}
      ports: [{port: grpc}]
    - from:
        - namespaceSelector: {matchLabels: {charrette-metrics: "true"}}
      ports: [{port: metrics}]
