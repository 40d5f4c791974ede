# Analysis and planning. It keeps no state.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: charrette-agent
spec:
  selector:
    matchLabels: {app.kubernetes.io/name: charrette-agent}
  template:
    metadata:
      labels: {app.kubernetes.io/name: charrette-agent}
    spec:
      containers:
        - name: service
          image: charrette
          command: [charrette-agent]
          args: ["--listen=0.0.0.0:7422", "--metrics-listen=0.0.0.0:9464"]
          ports:
            - {name: grpc, containerPort: 7422}
            - {name: metrics, containerPort: 9464}
          envFrom:
            - configMapRef: {name: charrette}
          env:
            - {name: CHARRETTE_CANVAS_URL, value: "http://charrette-canvas:7423"}
            - {name: CHARRETTE_MODEL_GATEWAY_URL, value: "http://charrette-model-gateway:7424"}
            - name: CHARRETTE_SERVICE_TOKEN
              valueFrom:
                secretKeyRef: {name: charrette, key: service-token}
          readinessProbe:
            grpc: {port: 7422}
            periodSeconds: 2
            timeoutSeconds: 2
          resources:
            requests: {cpu: 100m, memory: 64Mi}
            limits: {memory: 512Mi}
---
apiVersion: v1
kind: Service
metadata:
  name: charrette-agent
spec:
  # Headless, so that callers see every pod and spread their calls themselves.
  clusterIP: None
  selector: {app.kubernetes.io/name: charrette-agent}
  ports:
    - {name: grpc, port: 7422, targetPort: grpc, appProtocol: grpc}
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: charrette-agent
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: charrette-agent}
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
  name: charrette-agent
spec:
  maxUnavailable: 1
  selector:
    matchLabels: {app.kubernetes.io/name: charrette-agent}
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: charrette-agent
spec:
  podSelector:
    matchLabels: {app.kubernetes.io/name: charrette-agent}
  policyTypes: [Ingress]
  ingress:
    - from:
        - podSelector: {matchLabels: {app.kubernetes.io/name: charrette-session}}
      ports: [{port: grpc}]
    - from:
        - namespaceSelector: {matchLabels: {charrette-metrics: "true"}}
      ports: [{port: metrics}]
