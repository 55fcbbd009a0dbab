# Only for Agent profiles. Apply in each namespace that holds Agents:
#   kubectl apply --namespace agents --filename manage-agents.yaml
# Up to 4.22 HyperShift expects its client to create the Role
# capi-provider-role there, and Kubernetes lets an account grant only the
# rights that it holds. If you create that Role yourself, keep only the first rule.
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: hosted-clusters-agents
rules:
  - apiGroups: [rbac.authorization.k8s.io]
    resources: [roles]
    resourceNames: [capi-provider-role]
    verbs: [get]
  - apiGroups: [rbac.authorization.k8s.io]
    resources: [roles]
    verbs: [create]
  - apiGroups: [agent-install.openshift.io]
    resources: [agents]
    verbs: ['*']
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: hosted-clusters-agents
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: Role
  name: hosted-clusters-agents
subjects:
  - kind: ServiceAccount
    name: backstage
    namespace: hosted-clusters
