# The five services. It needs a Secret named `charrette` and a PostgreSQL: see docs/deployment.md.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
  - api-gateway.yaml
  - session.yaml
  - agent.yaml
  - canvas.yaml
  - model-gateway.yaml
labels:
  - pairs: {app.kubernetes.io/part-of: charrette}
    includeTemplates: true
configMapGenerator:
  - name: charrette
    envs: [settings.env]
patches:
  - path: every-pod.yaml
    target: {kind: Deployment}
images:
  - {name: charrette, newTag: 0.2.0}
