# Needs the secret `daymark` and an image in your registry. See deploy/README.md.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization

resources:
  - stateful-set.yaml
  - services.yaml
  - disruption-budget.yaml

labels:
  - pairs:
      app.kubernetes.io/part-of: daymark
    includeTemplates: true

images:
  - name: daymark
    # A name that never resolves, so that nobody else's image is pulled by mistake.
    newName: registry.invalid/daymark
    newTag: 0.1.0

configMapGenerator:
  - name: daymark
    literals:
      - DAYMARK_TIME_ZONE=UTC
      # Keep it below the size of the volume.
      - DAYMARK_JOURNAL_LIMIT_MB=1024
