apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: daymark
spec:
  maxUnavailable: 1
  selector:
    matchLabels:
      app.kubernetes.io/name: daymark
