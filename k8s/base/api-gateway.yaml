# HTTP/JSON, event streams and the web app.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: charrette-api-gateway
spec:
  selector:
    matchLabels: {app.kubernetes.io/name: charrette-api-gateway}
  template:
    metadata:
      labels: {app.kubernetes.io/name: charrette-api-gateway}
    spec:
      containers:
        - name: service
          image: charrette
          command: [charrette-api-gateway]
          args: ["--listen=0.0.0.0:7420", "--metrics-listen=0.0.0.0:9464"]
          ports:
            - {name: http, containerPort: 7420}
            - {name: metrics, containerPort: 9464}
          envFrom:
            - configMapRef: {name: charrette}
          env:
            - {name: CHARRETTE_SESSION_URL, value: "http://charrette-session:7421"}
            - {name: CHARRETTE_CANVAS_URL, value: "http://charrette-canvas:7423"}
            - name: CHARRETTE_SERVICE_TOKEN
              valueFrom:
                secretKeyRef: {name: charrette, key: service-token}
            - name: CHARRETTE_JWT_SECRET
              valueFrom:
                secretKeyRef: {name: charrette, key: jwt-secret, optional: true}
          # /readyz also checks the services behind this one. Probing it would take every
          # gateway, and with them reading and drawing by hand, down with a single service.
          readinessProbe:
            httpGet: {path: /healthz, port: http}
            periodSeconds: 2
            timeoutSeconds: 2
          resources:
            requests: {cpu: 100m, memory: 64Mi}
            limits: {memory: 512Mi}
---
apiVersion: v1
kind: Service
metadata:
  name: charrette-api-gateway
spec:
  selector: {app.kubernetes.io/name: charrette-api-gateway}
  ports:
    - {name: http, port: 7420, targetPort: http, appProtocol: http}
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: charrette-api-gateway
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: charrette-api-gateway}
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
  name: charrette-api-gateway
spec:
  maxUnavailable: 1
  selector:
    matchLabels: {app.kubernetes.io/name: charrette-api-gateway}
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: charrette-api-gateway
spec:
  podSelector:
    matchLabels: {app.kubernetes.io/name: charrette-api-gateway}
  policyTypes: [Ingress]
  ingress:
    # Narrow this to your ingress controller.
    - ports: [{port: http}]
    - from:
        - namespaceSelector: {matchLabels: {charrette-metrics: "true"}}
      ports: [{port: metrics}]
