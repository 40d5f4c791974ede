# The five services with one PostgreSQL of their own, in a restricted namespace.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: charrette
resources:
  - namespace.yaml
  - ../../base
  - postgres.yaml
