apiVersion: scaffolder.backstage.io/v1beta3
kind: Template
metadata:
  name: update-hosted-cluster
  title: Change a hosted cluster
  description: Scale, upgrade, extend, put to sleep, protect or transfer one of your clusters.
  tags: [openshift, hosted-clusters]
spec:
  type: cluster
  EXPERIMENTAL_recovery:
    EXPERIMENTAL_strategy: startOver

  # The first type of a field chooses its widget. The others let the backend read what a caller typed.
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
          type: [boolean, string]
          ui:widget: select
        protected:
          title: Protected
          description: A protected cluster cannot be deleted, and does not expire.
          type: [boolean, string]
          ui:widget: select
        owner:
          title: New owner
          description: The group to transfer the cluster to. Kubeconfigs issued so far stop working.
          type: string
        sleepSchedule:
          title: Sleep schedule
          type: [object, string, 'null']
          properties:
            sleep:
              title: Sleep at
              description: A cron expression, such as `0 19 * * 1-5`.
              type: string
            wake:
              title: Wake at
              description: A cron expression, such as `0 7 * * 1-5`.
              type: string
            timeZone:
              title: Time zone
              description: Such as Europe/Berlin.
              type: string

  steps:
    - id: update
      name: Change the cluster
      action: hosted-clusters:cluster:update
      input:
        cluster: ${{ parameters.cluster }}
        workers: ${{ parameters.workers }}
        version: ${{ parameters.version }}
        lifetime: ${{ parameters.lifetime }}
        sleeping: ${{ parameters.sleeping }}
        protected: ${{ parameters.protected }}
        owner: ${{ parameters.owner }}
        sleepSchedule: ${{ parameters.sleepSchedule }}

  output:
    links:
      - title: Open the cluster
        url: ${{ steps.update.output.url }}
        entityRef: ${{ steps.update.output.entityRef }}
