# Users create, change, open and delete only their own groups' clusters, and only those of the profile dev.
result: CONDITIONAL
roleEntityRef: role:default/cluster-users
pluginId: hosted-clusters
resourceType: hosted-cluster
permissionMapping: [create, update, delete]
conditions:
  allOf:
    - rule: IS_OWNER
      resourceType: hosted-cluster
      params:
        claims: [$ownerRefs]
    - rule: HAS_PROFILE
      resourceType: hosted-cluster
      params:
        profiles: [dev]
