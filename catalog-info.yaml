apiVersion: backstage.io/v1alpha1
kind: Component
metadata:
  name: hosted-clusters
  title: Hosted Clusters for Backstage
  description: Backstage plugins that create, watch, diagnose and remove HyperShift hosted clusters
  annotations:
    backstage.io/techdocs-ref: dir:.
  tags: [backstage-plugin, hypershift, openshift, typescript]
spec:
  type: backstage-plugin
  lifecycle: experimental
  # The group that runs the plugins in your portal.
  owner: platform
  providesApis: [hosted-clusters]
---
apiVersion: backstage.io/v1alpha1
kind: API
metadata:
  name: hosted-clusters
  title: Hosted Clusters API
  description: The backend plugin's routes, under /api/hosted-clusters
spec:
  type: openapi
  lifecycle: experimental
  owner: platform
  definition:
    $text: ./plugins/hosted-clusters-backend/openapi.yaml
