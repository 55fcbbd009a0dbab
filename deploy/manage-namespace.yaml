# Apply in each namespace that a profile puts clusters in:
#   kubectl apply --namespace clusters --filename manage-namespace.yaml
# Reading Secrets there makes the portal administrator of every guest there.
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: hosted-clusters-manage
rules:
  - apiGroups: [hypershift.openshift.io]
    resources: [hostedclusters, nodepools]
    verbs: [create]
  - apiGroups: ['']
    resources: [secrets, configmaps]
    verbs: [get, list, watch, create, patch, delete]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: hosted-clusters-manage
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: Role
  name: hosted-clusters-manage
subjects:
  - kind: ServiceAccount
    name: backstage
    namespace: hosted-clusters
