apiVersion: backstage.io/v1alpha1
kind: Component
metadata:
  name: web-shop
  annotations:
    hosted-clusters/cluster: storefront
spec:
  type: website
  lifecycle: production
  owner: team-a
  dependsOn: [resource:default/behind-proxy]
