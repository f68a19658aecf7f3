apiVersion: v1
kind: Service
metadata:
  name: daymark
spec:
  selector:
    app.kubernetes.io/name: daymark
  ports:
    - name: http
      port: 80
      targetPort: http
---
# Names each pod, ready or not, so that Prometheus also scrapes one that is in trouble.
apiVersion: v1
kind: Service
metadata:
  name: daymark-pods
spec:
  clusterIP: None
  publishNotReadyAddresses: true
  selector:
    app.kubernetes.io/name: daymark
  ports:
    - name: http
      port: 3000
      targetPort: http
