# Only for profiles with `argoCd`. Apply in Argo CD's namespace:
#   kubectl apply --namespace openshift-gitops --filename manage-argocd.yaml
# This lets the portal read, by name, every Secret that Argo CD keeps there.
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: hosted-clusters-argocd
rules:
  - apiGroups: ['']
    resources: [secrets]
    verbs: [get, create, patch, delete]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: hosted-clusters-argocd
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: Role
  name: hosted-clusters-argocd
subjects:
  - kind: ServiceAccount
    name: backstage
    namespace: hosted-clusters
