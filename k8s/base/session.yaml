# Conversations and their turns.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: charrette-session
spec:
  selector:
    matchLabels: {app.kubernetes.io/name: charrette-session}
  template:
    metadata:
      labels: {app.kubernetes.io/name: charrette-session}
    spec:
      containers:
        - name: service
          image: charrette
          command: [charrette-session]
          args: ["--listen=0.0.0.0:7421", "--metrics-listen=0.0.0.0:9464"]
          ports:
            - {name: grpc, containerPort: 7421}
            - {name: metrics, containerPort: 9464}
          envFrom:
            - configMapRef: {name: charrette}
          env:
            - {name: CHARRETTE_AGENT_URL, value: "http://charrette-agent:7422"}
            - {name: CHARRETTE_CANVAS_URL, value: "http://charrette-canvas:7423"}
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
            grpc: {port: 7421}
            periodSeconds: 2
            timeoutSeconds: 2
          resources:
            requests: {cpu: 100m, memory: 64Mi}
            limits: {memory: 512Mi}
---
apiVersion: v1
kind: Service
metadata:
  name: charrette-session
spec:
  # Headless, so that callers see every pod and spread their calls themselves.
  clusterIP: None
  selector: {app.kubernetes.io/name: charrette-session}
  ports:
    - {name: grpc, port: 7421, targetPort: grpc, appProtocol: grpc}
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: charrette-session
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: charrette-session}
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
  name: charrette-session
spec:
  maxUnavailable: 1
  selector:
    matchLabels: {app.kubernetes.io/name: charrette-session}
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: charrette-session
spec:
  podSelector:
    matchLabels: {app.kubernetes.io/name: charrette-session}
  policyTypes: [Ingress]
  ingress:
    - from:
        - podSelector: {matchLabels: {app.kubernetes.io/name: charrette-api-gateway}}
        - namespaceSelector: {}
          podSelector: {matchLabels: {charrette-client: "true"}}
      ports: [{port: grpc}]
    - from:
        - namespaceSelector: {matchLabels: {charrette-metrics: "true"}}
      ports: [{port: metrics}]
