apiVersion: scaffolder.backstage.io/v1beta3
kind: Template
metadata:
  name: update-hosted-cluster
  title: Change a hosted cluster
  description: Scale, upgrade, extend or transfer one of your clusters, or change its pools and settings. You see the plan first.
  tags: [openshift, hosted-clusters]
spec:
  type: cluster
  EXPERIMENTAL_recovery:
    EXPERIMENTAL_strategy: startOver
  presentation:
    buttonLabels:
      createButtonText: Change

  # The optional fields have no type: the backend reads them as they were typed, and explains a mistake.
  parameters:
    - title: Change
      description: What you leave empty stays as it is.
      required: [cluster]
      additionalProperties: false
      properties:
        cluster:
          title: Cluster
          type: string
          ui:field: HostedClusterPicker
        workers:
          title: Workers
          description: A number, or a range such as 2-5 to autoscale.
          ui:field: HostedClusterSetting
        cores:
          title: Cores per worker
          ui:field: HostedClusterSetting
        memory:
          title: Memory per worker
          ui:field: HostedClusterSetting
        version:
          title: Version
          ui:field: HostedClusterSetting
        lifetime:
          title: Lifetime
          description: How long from now until the cluster is deleted, such as 8h or 2d.
          ui:field: HostedClusterSetting
        sleeping:
          title: Sleeping
          description: A sleeping cluster has no workers. Waking brings them back.
          ui:field: HostedClusterSetting
        protected:
          title: Protected
          description: A protected cluster cannot be deleted, and does not expire.
          ui:field: HostedClusterSetting
        owner:
          title: New owner
          description: The group to transfer the cluster to. Kubeconfigs issued so far stop working.
          ui:field: HostedClusterSetting
        pools:
          title: Node pools
          ui:field: HostedClusterSetting
        labels:
          title: Labels
          ui:field: HostedClusterSetting
        sleepSchedule:
          title: Sleep schedule
          ui:field: HostedClusterSetting
        maintenanceWindow:
          title: Maintenance window
          ui:field: HostedClusterSetting
        # These three refuse a secret by the same rules as in create-hosted-cluster.yaml, which explains them.
        sshKey:
          title: SSH key
          ui:field: HostedClusterSetting
          not: &privateKey
            type: [string, object, array]
            anyOf:
              - pattern: PRIVATE KEY|PuTTY-User-Key-File
              - pattern: U\s*F\s*J\s*J\s*V\s*k\s*F\s*U\s*R\s*S\s*B\s*L\s*R\s*V\s*k\s*t
              - pattern: B\s*S\s*S\s*V\s*Z\s*B\s*V\s*E\s*U\s*g\s*S\s*0\s*V\s*Z\s*L
              - pattern: Q\s*U\s*k\s*l\s*W\s*Q\s*V\s*R\s*F\s*I\s*E\s*t\s*F\s*W\s*S
              - pattern: UHVUVFktVXNlci1LZXkt|b3BlbnNzaC1rZXktdjE|TFMwdExTMUNSVWRKVG
              - pattern: (^|[^A-Za-z0-9+/])(M[A-H].CAQ(Aw|EE)|MI[GH].AgE(AM|BB)|MII..[AQgw]IBA(AK|DA))
          errorMessage: Give the public key, and never the private one. It is the text of the file that ends in .pub.
        pullSecret:
          title: Pull secret
          ui:field: HostedClusterPullSecret
          ui:backstage:
            review:
              mask: '******'
          type: string
          pattern: ^(\*\*\*|none)?$
        proxy:
          title: Proxy
          ui:field: HostedClusterSetting
          patternProperties:
            ^trustedCA$:
              title: Proxy > Trusted CA
              ui:backstage:
                review:
                  mask: The certificates that you gave
          not:
            not:
              type: [object, string, 'null']
              not: &secret
                type: string
                anyOf:
                  - pattern: ':(?!//).*@|://[^:]*:.*@'
                  - pattern: '(?<!\*\*\*)@'
                  - pattern: '\.[\w-]+:\d+:[^:\s,]+:'
                  - *privateKey
              properties:
                httpProxy: &plain
                  not:
                    anyOf: [*secret, { type: [object, array] }]
                httpsProxy: *plain
                noProxy:
                  not:
                    anyOf: [*secret, { type: object }]
                  items: *plain
                trustedCA:
                  not: *privateKey
                username:
                  not:
                    anyOf:
                      [
                        *privateKey,
                        { type: [object, array] },
                        { type: string, pattern: ':' },
                      ]
              additionalProperties: *plain
              propertyNames:
                not:
                  pattern: '[Pp][Aa][Ss][Ss]|[Pp][Ww]|[Ss][Ee][Cc][Rr]|[Tt][Oo][Kk][Ee][Nn]|[Cc][Rr][Ee][Dd]|[Aa][Uu][Tt][Hh]|[Kk][Ee][Yy]'
          errorMessage: Give only httpProxy, httpsProxy, noProxy, trustedCA and username, with no login in a URL and no private key. The proxy's password has a field of its own.
        admission:
          title: Admission
          ui:field: HostedClusterSetting
        reason:
          title: Reason
          ui:field: HostedClusterSetting
        # Its field shows the plan, and asks for this where the plan replaces workers.
        replaceWorkers:
          title: Replace the workers
          type: boolean
          ui:field: HostedClusterSetting

  steps:
    - id: update
      name: Change the cluster
      action: hosted-clusters:cluster:update
      input:
        cluster: ${{ parameters.cluster }}
        workers: ${{ parameters.workers }}
        cores: ${{ parameters.cores }}
        memory: ${{ parameters.memory }}
        version: ${{ parameters.version }}
        lifetime: ${{ parameters.lifetime }}
        sleeping: ${{ parameters.sleeping }}
        protected: ${{ parameters.protected }}
        owner: ${{ parameters.owner }}
        pools: ${{ parameters.pools }}
        labels: ${{ parameters.labels }}
        sleepSchedule: ${{ parameters.sleepSchedule }}
        maintenanceWindow: ${{ parameters.maintenanceWindow }}
        sshKey: ${{ parameters.sshKey }}
        pullSecret: ${{ parameters.pullSecret or secrets.pullSecret }}
        proxy: ${{ parameters.proxy }}
        admission: ${{ parameters.admission }}
        reason: ${{ parameters.reason }}
        replaceWorkers: ${{ parameters.replaceWorkers }}

  output:
    links:
      - title: Open the cluster
        url: ${{ steps.update.output.url }}
    text:
      - title: Result
        content: ${{ steps.update.output.summary }}
