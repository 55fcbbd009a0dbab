apiVersion: scaffolder.backstage.io/v1beta3
kind: Template
metadata:
  name: create-hosted-cluster
  title: Create a hosted cluster
  description: Get an OpenShift cluster for your team. The request is checked before anything is made.
  tags: [openshift, hosted-clusters]
spec:
  type: cluster
  EXPERIMENTAL_recovery:
    EXPERIMENTAL_strategy: startOver

  # The optional fields have no type: the backend reads them as they were typed, and explains a mistake.
  parameters:
    - title: Cluster
      required: [name, owner, profile]
      additionalProperties: false
      properties:
        name:
          title: Name
          type: string
          ui:field: HostedClusterName
        owner:
          title: Owner
          type: string
          ui:field: HostedClusterOwner
        profile:
          title: Profile
          type: string
          ui:field: HostedClusterProfile
        queue:
          title: Wait in the queue
          ui:field: HostedClusterSetting
        reason:
          title: Reason
          ui:field: HostedClusterSetting
        fresh:
          title: Install a new cluster
          ui:field: HostedClusterSetting
        version:
          title: Version
          ui:field: HostedClusterSetting
        arch:
          title: Architecture
          ui:field: HostedClusterSetting
        workers:
          title: Workers
          ui:field: HostedClusterSetting
        cores:
          title: Cores per worker
          ui:field: HostedClusterSetting
        memory:
          title: Memory per worker
          ui:field: HostedClusterSetting
        lifetime:
          title: Lifetime
          ui:field: HostedClusterSetting
        pools:
          title: More node pools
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
        sshKey:
          title: SSH key
          ui:field: HostedClusterSetting
          # Parameters are stored with the task, so this has to be refused before there is one.
          not: &privateKey
            type: [string, object, array]
            anyOf:
              - pattern: PRIVATE KEY|PuTTY-User-Key-File
              # "PRIVATE KEY-" in base64, which has three spellings by where it begins. A line may end anywhere in it.
              - pattern: U\s*F\s*J\s*J\s*V\s*k\s*F\s*U\s*R\s*S\s*B\s*L\s*R\s*V\s*k\s*t
              - pattern: B\s*S\s*S\s*V\s*Z\s*B\s*V\s*E\s*U\s*g\s*S\s*0\s*V\s*Z\s*L
              - pattern: Q\s*U\s*k\s*l\s*W\s*Q\s*V\s*R\s*F\s*I\s*E\s*t\s*F\s*W\s*S
              # How these begin in base64: PuTTY's file, OpenSSH's format, and PEM that was encoded twice.
              - pattern: UHVUVFktVXNlci1LZXkt|b3BlbnNzaC1rZXktdjE|TFMwdExTMUNSVWRKVG
              # A key without its BEGIN line. Its DER opens with a version, as no certificate's or public key's does.
              - pattern: (^|[^A-Za-z0-9+/])(M[A-H].CAQ(Aw|EE)|MI[GH].AgE(AM|BB)|MII..[AQgw]IBA(AK|DA))
          errorMessage: Give the public key, and never the private one. It is the text of the file that ends in .pub.
        pullSecret:
          title: Pull secret
          ui:field: HostedClusterPullSecret
          ui:backstage:
            review:
              mask: '******'
          # The field sets the task secret of this name. A value here is stored with the task, so it says only that there is one.
          type: string
          pattern: ^(\*\*\*)?$
        network:
          title: Network
          ui:field: HostedClusterSetting
        proxy:
          title: Proxy
          ui:field: HostedClusterSetting
          # With `properties`, the form would take the field for an object alone.
          patternProperties:
            ^trustedCA$:
              title: Proxy > Trusted CA
              ui:backstage:
                review:
                  mask: The certificates that you gave
          # The field moves a URL's credentials into task secrets. A secret left here would be stored with the task.
          # The rule is inside two `not`s, so that the form does not take it for the field's type.
          not:
            not:
              type: [object, string, 'null']
              not: &secret
                type: string
                anyOf:
                  - pattern: ':(?!//).*@|://[^:]*:.*@'
                  # A login without a password may be a token.
                  - pattern: '(?<!\*\*\*)@'
                  # host:port:user:password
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
              # A misspelt field goes on to the request's parser, which names it.
              additionalProperties: *plain
              propertyNames:
                not:
                  pattern: '[Pp][Aa][Ss][Ss]|[Pp][Ww]|[Ss][Ee][Cc][Rr]|[Tt][Oo][Kk][Ee][Nn]|[Cc][Rr][Ee][Dd]|[Aa][Uu][Tt][Hh]|[Kk][Ee][Yy]'
          errorMessage: Give only httpProxy, httpsProxy, noProxy, trustedCA and username, with no login in a URL and no private key. The proxy's password has a field of its own.
        admission:
          title: Admission
          ui:field: HostedClusterSetting

  steps:
    # It also reads the task's secrets.
    - id: create
      name: Create the cluster
      action: hosted-clusters:cluster:create
      input:
        name: ${{ parameters.name }}
        owner: ${{ parameters.owner }}
        profile: ${{ parameters.profile }}
        fresh: ${{ parameters.fresh }}
        version: ${{ parameters.version }}
        arch: ${{ parameters.arch }}
        workers: ${{ parameters.workers }}
        cores: ${{ parameters.cores }}
        memory: ${{ parameters.memory }}
        lifetime: ${{ parameters.lifetime }}
        pools: ${{ parameters.pools }}
        labels: ${{ parameters.labels }}
        sleepSchedule: ${{ parameters.sleepSchedule }}
        maintenanceWindow: ${{ parameters.maintenanceWindow }}
        sshKey: ${{ parameters.sshKey }}
        pullSecret: ${{ parameters.pullSecret }}
        network: ${{ parameters.network }}
        proxy: ${{ parameters.proxy }}
        admission: ${{ parameters.admission }}
        queue: ${{ parameters.queue }}
        reason: ${{ parameters.reason }}

  output:
    links:
      - title: Open the cluster
        url: ${{ steps.create.output.url }}
    text:
      - title: Result
        content: ${{ steps.create.output.summary }}
