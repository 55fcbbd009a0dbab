# `scripts/reports` writes components.schemas from the types of the common package. Edit the rest here.
openapi: 3.1.0
info:
  title: Hosted Clusters for Backstage
  version: '1'
  description: Later releases may add fields to any reply.
  license:
    name: Apache-2.0
    identifier: Apache-2.0
servers:
  - url: /api/hosted-clusters
security:
  - backstageToken: []
paths:
  /identity:
    get:
      operationId: getIdentity
      summary: Who the caller is
      responses:
        '200':
          description: Done.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Identity'
        '304':
          $ref: '#/components/responses/NotModified'
        default:
          $ref: '#/components/responses/Error'
  /delegations:
    post:
      operationId: createDelegation
      summary: Let a scaffolder task outlast its user's token
      description: For the scaffolder alone. With the token in the header `hosted-clusters-delegation`, it has the rights that the user has now, but for credentials.
      responses:
        '201':
          description: Done.
          content:
            application/json:
              schema:
                type: object
                properties:
                  token:
                    type: string
                  expiresAt:
                    type: string
                required:
                  - token
                  - expiresAt
        default:
          $ref: '#/components/responses/Error'
  /profiles:
    get:
      operationId: listProfiles
      summary: The profiles that are offered
      responses:
        '200':
          description: Done.
          content:
            application/json:
              schema:
                type: object
                properties:
                  items:
                    type: array
                    items:
                      $ref: '#/components/schemas/ProfileSummary'
                required:
                  - items
        '304':
          $ref: '#/components/responses/NotModified'
        default:
          $ref: '#/components/responses/Error'
  /quota:
    get:
      operationId: getQuota
      summary: An owner's usage and limits
      parameters:
        - name: owner
          in: query
          description: A group.
          required: true
          schema:
            type: string
      responses:
        '200':
          description: Done.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Quota'
        '304':
          $ref: '#/components/responses/NotModified'
        default:
          $ref: '#/components/responses/Error'
  /usage:
    get:
      operationId: getUsage
      summary: What the clusters of the caller's groups used, or for an administrator all
      parameters:
        - name: from
          in: query
          description: A month, a day or a time. By default, the start of the month in which the report ends.
          schema:
            type: string
        - name: to
          in: query
          description: A month or a day, which is included, or a time. By default, now.
          schema:
            type: string
        - name: owner
          in: query
          description: A group.
          schema:
            type: string
        - name: cluster
          in: query
          description: A cluster's id.
          schema:
            type: string
        - name: by
          in: query
          description: Gives each month items of its own.
          schema:
            enum: [month]
        - name: format
          in: query
          description: By default `json`.
          schema:
            enum: [json, csv]
      responses:
        '200':
          description: Done.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/UsageReport'
            text/csv: {}
        '304':
          $ref: '#/components/responses/NotModified'
        default:
          $ref: '#/components/responses/Error'
  /usage/idle:
    get:
      operationId: listIdleClusters
      summary: Those clusters of the caller's groups that look idle, or for an administrator all
      parameters:
        - name: owner
          in: query
          description: A group.
          schema:
            type: string
        - name: cluster
          in: query
          description: A cluster's id.
          schema:
            type: string
      responses:
        '200':
          description: Done.
          content:
            application/json:
              schema:
                type: object
                properties:
                  items:
                    type: array
                    items:
                      $ref: '#/components/schemas/IdleCluster'
                required:
                  - items
        '304':
          $ref: '#/components/responses/NotModified'
        default:
          $ref: '#/components/responses/Error'
  /clusters:
    get:
      operationId: listClusters
      summary: A page of the fleet
      parameters:
        - name: owner
          in: query
          description: A group.
          schema:
            type: string
        - name: mine
          in: query
          description: Only the clusters of the caller's groups.
          schema:
            type: boolean
        - name: status
          in: query
          description: One status.
          schema:
            $ref: '#/components/schemas/Status'
        - name: hub
          in: query
          description: A hub's name.
          schema:
            type: string
        - name: kind
          in: query
          description: Any of `hosted`, `hub` and `attached`, with commas between them.
          schema:
            type: string
        - name: q
          in: query
          description: Text to search for.
          schema:
            type: string
        - name: expiresWithin
          in: query
          description: A duration, such as `24h`.
          schema:
            type: string
        - name: version
          in: query
          description: A whole version, such as `4.20.8`.
          schema:
            type: string
        - name: outOfDate
          in: query
          description: Only the clusters that a sync would change, or only the others.
          schema:
            type: boolean
        - name: labels
          in: query
          description: Labels that must all be there, such as `team=web,tier`. A key alone matches any value.
          schema:
            type: string
        - name: sort
          in: query
          description: '`name` by default.'
          schema:
            $ref: '#/components/schemas/ClusterSort'
        - name: order
          in: query
          description: '`asc` by default.'
          schema:
            type: string
            enum:
              - asc
              - desc
        - name: limit
          in: query
          description: 50 by default. More than 500 gives 500.
          schema:
            type: integer
            minimum: 1
        - name: cursor
          in: query
          description: '`pageInfo.nextCursor` of the page before.'
          schema:
            type: string
      responses:
        '200':
          description: Done.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ClusterPage'
        '304':
          $ref: '#/components/responses/NotModified'
        default:
          $ref: '#/components/responses/Error'
    post:
      operationId: createCluster
      summary: Create a cluster
      description: 'Refusals come in this order: 403 not allowed, 409 name taken, 400 with the findings, 403 over quota.'
      parameters:
        - name: Idempotency-Key
          in: header
          description: A repeat by the same caller with the same key gives the same cluster, or 409 once that has another owner.
          schema:
            type: string
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ClusterRequestInput'
      responses:
        '201':
          description: Done.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Cluster'
        '202':
          description: The request waits for approval or for room, in the phase `pending`.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Cluster'
        default:
          $ref: '#/components/responses/Error'
  /pending:
    get:
      operationId: listPending
      summary: What waits for the caller's decision, and what they and their groups wait for
      responses:
        '200':
          description: Done.
          content:
            application/json:
              schema:
                type: object
                properties:
                  items:
                    type: array
                    items:
                      $ref: '#/components/schemas/PendingItem'
                required:
                  - items
        '304':
          $ref: '#/components/responses/NotModified'
        default:
          $ref: '#/components/responses/Error'
  /preflight:
    post:
      operationId: preflight
      summary: Check a request, and write nothing
      description: A bad request is answered with 200 and its findings. A body that is not JSON gets 400, and a caller whom the permission policy denies every creation gets 403.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ClusterRequestInput'
      responses:
        '200':
          description: Done.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PreflightResult'
        default:
          $ref: '#/components/responses/Error'
  /render:
    post:
      operationId: render
      summary: Manifests for a Git repository
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ClusterRequestInput'
      responses:
        '200':
          description: Done.
          content:
            application/json:
              schema:
                type: object
                properties:
                  findings:
                    type: array
                    items:
                      $ref: '#/components/schemas/PreflightFinding'
                  manifests:
                    type: array
                    items:
                      type: object
                required:
                  - findings
                  - manifests
        default:
          $ref: '#/components/responses/Error'
  /clusters/{id}:
    parameters:
      - name: id
        in: path
        required: true
        schema:
          type: string
    get:
      operationId: getCluster
      summary: One cluster
      description: 404 once its teardown is complete.
      responses:
        '200':
          description: Done.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Cluster'
        '304':
          $ref: '#/components/responses/NotModified'
        default:
          $ref: '#/components/responses/Error'
    patch:
      operationId: updateCluster
      summary: Change a cluster
      parameters:
        - name: uid
          in: query
          description: The UID of the cluster that is meant, so that a later namesake is spared.
          schema:
            type: string
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ClusterChangeInput'
      responses:
        '200':
          description: Done.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Cluster'
        '202':
          description: Nothing has changed yet. The change waits for a decision, as the cluster's `pending`.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Cluster'
        default:
          $ref: '#/components/responses/Error'
    delete:
      operationId: deleteCluster
      summary: Begin a cluster's teardown, or withdraw a pending request
      description: Safe to repeat, for those who may delete the cluster. `deleting` is false when the cluster that was meant has gone already.
      parameters:
        - name: uid
          in: query
          description: The UID of the cluster that is meant, so that a later namesake is spared.
          schema:
            type: string
      responses:
        '202':
          description: Done.
          content:
            application/json:
              schema:
                type: object
                properties:
                  deleting:
                    type: boolean
                required:
                  - deleting
        default:
          $ref: '#/components/responses/Error'
  /clusters/{id}/approval:
    parameters:
      - name: id
        in: path
        required: true
        schema:
          type: string
    post:
      operationId: decide
      summary: Approve or decline a request, a change that grows the cluster, or an offer of it
      description: 409 when nothing waits for a decision, or when its terms have changed since `termsAt`.
      parameters:
        - name: uid
          in: query
          description: The cluster's `pending.uid`, so that a later request is spared.
          schema:
            type: string
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/DecisionInput'
      responses:
        '200':
          description: Done.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Cluster'
        default:
          $ref: '#/components/responses/Error'
    delete:
      operationId: withdraw
      summary: Withdraw what a cluster has pending
      parameters:
        - name: uid
          in: query
          description: The cluster's `pending.uid`, so that a later request is spared.
          schema:
            type: string
      responses:
        '204':
          description: Done.
        default:
          $ref: '#/components/responses/Error'
  /clusters/{id}/health:
    parameters:
      - name: id
        in: path
        required: true
        schema:
          type: string
    get:
      operationId: getHealth
      summary: A cluster's health
      responses:
        '200':
          description: Done.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Health'
        '304':
          $ref: '#/components/responses/NotModified'
        default:
          $ref: '#/components/responses/Error'
  /clusters/{id}/support-bundle:
    parameters:
      - name: id
        in: path
        required: true
        schema:
          type: string
    get:
      operationId: getSupportBundle
      summary: What diagnosis saw, with no secret in it, for owners and administrators
      description: The CLI's `diagnose --management` reads it.
      responses:
        '200':
          description: A `.tar.gz`.
          content:
            application/gzip: {}
        default:
          $ref: '#/components/responses/Error'
  /diagnose:
    post:
      operationId: diagnose
      summary: Diagnose pasted text, and store nothing
      description: More than 1 MB of text gets 413, and text with nothing about a cluster gets 400.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              properties:
                management:
                  type: string
                  description: Output from the hub.
                guest:
                  type: string
                  description: Output from the cluster itself.
      responses:
        '200':
          description: Done.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Health'
        default:
          $ref: '#/components/responses/Error'
  /clusters/{id}/timeline:
    parameters:
      - name: id
        in: path
        required: true
        schema:
          type: string
    get:
      operationId: getTimeline
      summary: A cluster's timeline, newest first
      responses:
        '200':
          description: Done.
          content:
            application/json:
              schema:
                type: object
                properties:
                  items:
                    type: array
                    items:
                      $ref: '#/components/schemas/TimelineEvent'
                required:
                  - items
        '304':
          $ref: '#/components/responses/NotModified'
        default:
          $ref: '#/components/responses/Error'
  /clusters/{id}/actions:
    parameters:
      - name: id
        in: path
        required: true
        schema:
          type: string
    get:
      operationId: getActions
      summary: What the caller may do to a cluster
      responses:
        '200':
          description: Done.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ClusterActions'
        '304':
          $ref: '#/components/responses/NotModified'
        default:
          $ref: '#/components/responses/Error'
  /clusters/{id}/overview:
    parameters:
      - name: id
        in: path
        required: true
        schema:
          type: string
    get:
      operationId: getOverview
      summary: All that a cluster's page shows
      responses:
        '200':
          description: Done.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ClusterOverview'
        '304':
          $ref: '#/components/responses/NotModified'
        default:
          $ref: '#/components/responses/Error'
  /clusters/{id}/preflight:
    parameters:
      - name: id
        in: path
        required: true
        schema:
          type: string
    post:
      operationId: preflightChange
      summary: Check a change, and write nothing
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ClusterChangeInput'
      responses:
        '200':
          description: Done.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ChangePreflightResult'
        default:
          $ref: '#/components/responses/Error'
  /clusters/{id}/sync:
    parameters:
      - name: id
        in: path
        required: true
        schema:
          type: string
    post:
      operationId: syncCluster
      summary: Give a cluster what its profile now gives
      description: A dry run writes nothing, and answers 200 also when a finding would refuse the sync.
      parameters:
        - name: uid
          in: query
          description: The UID of the cluster that is meant, so that a later namesake is spared.
          schema:
            type: string
      requestBody:
        content:
          application/json:
            schema:
              type: object
              properties:
                dryRun:
                  type: boolean
      responses:
        '200':
          description: Done.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ChangePreflightResult'
        default:
          $ref: '#/components/responses/Error'
  /clusters/{id}/fix:
    parameters:
      - name: id
        in: path
        required: true
        schema:
          type: string
    post:
      operationId: fixCluster
      summary: Apply the fix of one of a cluster's findings
      description: The cluster is diagnosed again first, and a finding that has gone gets a 409. A dry run writes nothing, and answers 200 also when a check would refuse the fix.
      parameters:
        - name: uid
          in: query
          description: The UID of the cluster that is meant, so that a later namesake is spared.
          schema:
            type: string
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              properties:
                cause:
                  type: string
                dryRun:
                  type: boolean
              required:
                - cause
      responses:
        '200':
          description: Done.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ChangePreflightResult'
        default:
          $ref: '#/components/responses/Error'
  /clusters/{id}/finalizers:
    parameters:
      - name: id
        in: path
        required: true
        schema:
          type: string
    get:
      operationId: listFinalizers
      summary: List the finalizers that a teardown waits for
      description: For administrators. The least harmful to force comes first.
      responses:
        '200':
          description: Done.
          content:
            application/json:
              schema:
                type: object
                properties:
                  items:
                    type: array
                    items:
                      type: object
                      properties:
                        finalizer:
                          type: string
                        kind:
                          type: string
                        objects:
                          type: array
                          items:
                            type: string
                        mayLeak:
                          type: string
                      required:
                        - finalizer
                        - kind
                        - objects
                        - mayLeak
                required:
                  - items
        default:
          $ref: '#/components/responses/Error'
  /clusters/{id}/force-finalizer:
    parameters:
      - name: id
        in: path
        required: true
        schema:
          type: string
    post:
      operationId: forceFinalizer
      summary: Remove one finalizer from a cluster that is being deleted
      description: For administrators. Without `confirm` it only says what may leak.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              properties:
                finalizer:
                  type: string
                kind:
                  type: string
                  description: Removes it only from objects of this kind.
                confirm:
                  type: boolean
              required:
                - finalizer
              additionalProperties: false
      responses:
        '200':
          description: Done.
          content:
            application/json:
              schema:
                type: object
                properties:
                  removed:
                    type: boolean
                  mayLeak:
                    type: string
                required:
                  - removed
                  - mayLeak
        default:
          $ref: '#/components/responses/Error'
  /clusters/{id}/kubeconfig:
    parameters:
      - name: id
        in: path
        required: true
        schema:
          type: string
    post:
      operationId: issueKubeconfig
      summary: Issue a short-lived kubeconfig
      requestBody:
        required: false
        content:
          application/json:
            schema:
              type: object
              properties:
                lifetime:
                  type: string
                renewal:
                  description: A renewal is in the timeline only once a day for each user.
                  type: boolean
              additionalProperties: false
      responses:
        '200':
          description: Done.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/IssuedKubeconfig'
        default:
          $ref: '#/components/responses/Error'
    delete:
      operationId: revokeKubeconfigs
      summary: Revoke every kubeconfig that the portal issued
      responses:
        '200':
          description: Done.
          content:
            application/json:
              schema:
                type: object
                properties:
                  revoked:
                    type: integer
                required:
                  - revoked
        default:
          $ref: '#/components/responses/Error'
  /clusters/{id}/kubeadmin-password:
    parameters:
      - name: id
        in: path
        required: true
        schema:
          type: string
    post:
      operationId: revealKubeadminPassword
      summary: Reveal the kubeadmin password, where the profile allows it
      responses:
        '200':
          description: Done.
          content:
            application/json:
              schema:
                type: object
                properties:
                  password:
                    type: string
                required:
                  - password
        default:
          $ref: '#/components/responses/Error'
  /clusters/{id}/grants:
    parameters:
      - name: id
        in: path
        required: true
        schema:
          type: string
    get:
      operationId: listGrants
      summary: List those with whom a cluster is shared
      responses:
        '200':
          description: Done.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ClusterGrants'
        default:
          $ref: '#/components/responses/Error'
    post:
      operationId: addGrant
      summary: Grant a user or a group a role in a cluster
      description: It replaces the grant that the subject has, if any.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/GrantInput'
      responses:
        '200':
          description: Done.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ClusterGrants'
        default:
          $ref: '#/components/responses/Error'
    delete:
      operationId: withdrawGrant
      summary: Withdraw a grant, and revoke its tokens
      parameters:
        - name: subject
          in: query
          required: true
          description: The user or the group.
          schema:
            type: string
      responses:
        '200':
          description: Done.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ClusterGrants'
        default:
          $ref: '#/components/responses/Error'
  /clusters/{id}/apply:
    parameters:
      - name: id
        in: path
        required: true
        schema:
          type: string
    post:
      operationId: applyManifests
      summary: Apply manifests inside a cluster, with the caller's own role there
      parameters:
        - name: uid
          in: query
          description: The UID of the cluster that is meant, so that a later namesake is spared.
          schema:
            type: string
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ApplyRequest'
      responses:
        '200':
          description: Done.
          content:
            application/json:
              schema:
                type: object
                properties:
                  items:
                    type: array
                    items:
                      $ref: '#/components/schemas/AppliedObject'
                required:
                  - items
        default:
          $ref: '#/components/responses/Error'
  /clusters/{id}/deployments/{namespace}/{name}:
    parameters:
      - name: id
        in: path
        required: true
        schema:
          type: string
      - name: namespace
        in: path
        required: true
        schema:
          type: string
      - name: name
        in: path
        required: true
        schema:
          type: string
    get:
      operationId: getDeploymentProgress
      summary: Say how far a Deployment inside a cluster has been rolled out
      responses:
        '200':
          description: Done.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/DeploymentProgress'
        default:
          $ref: '#/components/responses/Error'
  /clusters/{id}/workload-token:
    parameters:
      - name: id
        in: path
        required: true
        schema:
          type: string
    post:
      operationId: issueWorkloadToken
      summary: Issue a read-only token to Backstage's Kubernetes plugin
      responses:
        '200':
          description: Done.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/WorkloadToken'
        default:
          $ref: '#/components/responses/Error'
  /warm-pools:
    get:
      operationId: listWarmPools
      summary: Each profile's warm clusters, for administrators
      responses:
        '200':
          description: Done.
          content:
            application/json:
              schema:
                type: object
                properties:
                  items:
                    type: array
                    items:
                      $ref: '#/components/schemas/WarmPool'
                required:
                  - items
        '304':
          $ref: '#/components/responses/NotModified'
        default:
          $ref: '#/components/responses/Error'
  /rollouts:
    get:
      operationId: listRollouts
      summary: The open rollouts and the latest others, for administrators
      parameters:
        - name: brief
          in: query
          description: Counts each rollout's clusters, and does not list them.
          schema:
            type: boolean
      responses:
        '200':
          description: Done.
          content:
            application/json:
              schema:
                type: object
                properties:
                  items:
                    type: array
                    items:
                      $ref: '#/components/schemas/Rollout'
                required:
                  - items
        '304':
          $ref: '#/components/responses/NotModified'
        default:
          $ref: '#/components/responses/Error'
    post:
      operationId: createRollout
      summary: Take a version or a sync to many clusters in turn, for administrators
      parameters:
        - name: Idempotency-Key
          in: header
          description: A repeat of the request with the same key gives the same rollout.
          schema:
            type: string
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/RolloutInput'
      responses:
        '200':
          description: A dry run.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Rollout'
        '201':
          description: Started.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Rollout'
        default:
          $ref: '#/components/responses/Error'
  /rollouts/{id}:
    parameters:
      - name: id
        in: path
        required: true
        schema:
          type: string
    get:
      operationId: getRollout
      summary: A rollout and its clusters, for administrators
      responses:
        '200':
          description: Done.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Rollout'
        '304':
          $ref: '#/components/responses/NotModified'
        default:
          $ref: '#/components/responses/Error'
    patch:
      operationId: updateRollout
      summary: Pause, resume or cancel a rollout, or skip clusters, for administrators
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/RolloutChange'
      responses:
        '200':
          description: Done.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Rollout'
        default:
          $ref: '#/components/responses/Error'
  /infrastructure:
    get:
      operationId: listInfrastructure
      summary: The prepared infrastructure sets, for administrators
      responses:
        '200':
          description: Done.
          content:
            application/json:
              schema:
                type: object
                properties:
                  items:
                    type: array
                    items:
                      $ref: '#/components/schemas/InfrastructureSet'
                required:
                  - items
        '304':
          $ref: '#/components/responses/NotModified'
        default:
          $ref: '#/components/responses/Error'
  /infrastructure/{profile}/{name}/hold:
    parameters:
      - name: profile
        in: path
        required: true
        schema:
          type: string
      - name: name
        in: path
        required: true
        schema:
          type: string
    delete:
      operationId: clearInfrastructureHold
      summary: Let a held set be leased again, for administrators
      responses:
        '204':
          description: Done.
        default:
          $ref: '#/components/responses/Error'
  /catalog-feed:
    get:
      operationId: getCatalogFeed
      summary: The fleet without its health, for services
      responses:
        '200':
          description: Done.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/CatalogFeed'
        '304':
          $ref: '#/components/responses/NotModified'
        default:
          $ref: '#/components/responses/Error'
components:
  securitySchemes:
    backstageToken:
      type: http
      scheme: bearer
  responses:
    NotModified:
      description: The reply still has the ETag in `If-None-Match`.
    Error:
      description: A refusal, in Backstage's error body. A 429 has `Retry-After`. A 503 names the hub or the database that is not answering.
      content:
        application/json:
          schema:
            type: object
            additionalProperties: true
            required:
              - error
              - response
            properties:
              error:
                type: object
                additionalProperties: true
                required:
                  - name
                  - message
                properties:
                  name:
                    type: string
                  message:
                    type: string
                  findings:
                    type: array
                    items:
                      $ref: '#/components/schemas/PreflightFinding'
              response:
                type: object
                properties:
                  statusCode:
                    type: integer
                required:
                  - statusCode
  schemas:
    AdmissionInForce:
      type: object
      properties:
        plugin:
          type: string
        settings:
          type: object
          additionalProperties:
            type: number
        mechanism:
          type: string
          enum:
            - MutatingAdmissionPolicy
            - ClusterResourceOverrideOperator
            - ValidatingAdmissionPolicy
          description: Absent until the guest has been asked what it offers.
      required:
        - plugin
        - settings
    AppliedObject:
      type: object
      properties:
        apiVersion:
          type: string
        kind:
          type: string
        namespace:
          type: string
        name:
          type: string
      required:
        - apiVersion
        - kind
        - name
    ApplyRequest:
      type: object
      properties:
        manifests:
          type: array
          items:
            $ref: '#/components/schemas/JsonObject'
        namespace:
          type: string
          description: For the objects that name none. By default the one that a kubeconfig starts in.
        force:
          type: boolean
          description: Takes over the fields that another manager has set.
      required:
        - manifests
      description: Manifests for a cluster's own API.
    BootstrapState:
      type: object
      properties:
        state:
          type: string
          enum:
            - pending
            - complete
            - failed
        since:
          type: string
        message:
          type: string
          description: What it waits for, or why it failed.
        unchecked:
          $ref: '#/components/schemas/Unchecked'
          description: Set while the rounds that look for drift fail. `bootstrapUnchecked` in the health also covers rounds that cannot begin.
        admissionInForce:
          type: boolean
          description: Set before the state is `complete`, once the admission settings act and only manifests or operators are outstanding.
        admission:
          type: array
          items:
            $ref: '#/components/schemas/AdmissionInForce'
          description: The admission plugins, in their effective order.
      required:
        - state
        - since
      description: How far the settings inside a guest have been applied.
    CatalogCluster:
      type: object
      properties:
        id:
          type: string
        kind:
          $ref: '#/components/schemas/ClusterKind'
        name:
          type: string
        uid:
          type: string
          description: The HostedCluster's UID, which tells a cluster from a later namesake.
        owner:
          type: string
          description: A group's entity ref. Absent on a cluster that nobody has been given.
        hub:
          type: string
        namespace:
          type: string
        profile:
          type: string
          description: Set on the clusters that the portal made, and on those that were adopted with one.
        platform:
          type: string
        apiUrl:
          type: string
        consoleUrl:
          type: string
      required:
        - id
        - kind
        - name
      description: What the catalog needs to know of a cluster. It holds no health, so it seldom changes.
    CatalogFeed:
      type: object
      properties:
        items:
          type: array
          items:
            $ref: '#/components/schemas/CatalogCluster'
        unsyncedHubs:
          type: array
          items:
            type: string
          description: A cluster of one of these hubs may exist although it is not listed.
        deleted:
          type: array
          items:
            type: string
          description: The UIDs of the clusters that the answering replica saw go in the last two minutes. One that is merely not listed may be too new for it.
      required:
        - items
        - unsyncedHubs
        - deleted
    ChangePreflightResult:
      type: object
      properties:
        changes:
          type: array
          items:
            $ref: '#/components/schemas/PlannedChange'
          description: Empty when there is nothing to do.
        unchangeable:
          type: array
          items:
            type: object
            properties:
              setting:
                type: string
                description: A field of a change, such as `proxy` or `pools.gpu`, or a profile's key, such as `bootstrap`. An open set.
              detail:
                type: string
                description: A sentence or two, with no secret in them.
            required:
              - setting
              - detail
          description: What the profile now gives otherwise, and a living cluster cannot take. It does not make the cluster out of date.
        ok:
          type: boolean
          description: True when no finding is an error.
        findings:
          type: array
          items:
            $ref: '#/components/schemas/PreflightFinding'
        expiresAt:
          type: string
          description: "For a change that moves the cluster's end: when it would then expire."
        cost:
          $ref: '#/components/schemas/CostEstimate'
          description: For a request whose profile has rates.
        approvers:
          type: array
          items:
            type: string
          description: 'Set when the change is not made at once: a member of one of these groups must decide.'
      required:
        - findings
        - ok
      description: The plan of a change or a sync, with what preflight says of it.
    Cluster:
      type: object
      properties:
        id:
          type: string
        kind:
          $ref: '#/components/schemas/ClusterKind'
        name:
          type: string
        owner:
          type: string
          description: A group's entity ref. Absent on a cluster that nobody has been given.
        phase:
          $ref: '#/components/schemas/Phase'
        status:
          $ref: '#/components/schemas/Status'
        stale:
          type: boolean
        staleSince:
          type: string
        onlyGuestIsStale:
          type: boolean
          description: True when only the cluster's own API has gone silent. What its hub says, such as the phase, is current.
        expiresAt:
          type: string
          description: Absent when the cluster does not expire.
        uid:
          type: string
          description: The HostedCluster's UID, which tells a cluster from a later namesake.
        requestUid:
          type: string
          description: The `uid` that it had while it was pending. Calls that take a `uid` take this one too.
        pending:
          $ref: '#/components/schemas/Pending'
          description: 'What waits for a decision or for room: the cluster itself in the phase `pending`, or else a change to it.'
        hub:
          type: string
        namespace:
          type: string
        hostedClusterName:
          type: string
          description: Set where the HostedCluster has another name than the cluster, as one that was warm has. Its DNS names come from this.
        warm:
          type: boolean
          description: True while it waits in its profile's pool for a request. Lists and the catalog leave it out.
        profile:
          type: string
          description: Set on the clusters that the portal made, and on those that were adopted with one.
        platform:
          type: string
        version:
          type: string
          description: The version that last completed its rollout.
        desiredVersion:
          type: string
        arch:
          type: string
        workers:
          type: number
          description: Workers asked for, in all pools together; while autoscaling, the number that there are.
        readyWorkers:
          type: number
        autoscaling:
          $ref: '#/components/schemas/WorkerRange'
        cores:
          type: number
          description: Per worker.
        memory:
          type: string
          description: Per worker, as a quantity.
        pools:
          type: object
          additionalProperties:
            $ref: '#/components/schemas/Pool'
          description: By name. The pool that has the cluster's own name is not among them.
        labels:
          type: object
          additionalProperties:
            type: string
          description: "Those of the HostedCluster: the owner's, the profile's and others'."
        choices:
          $ref: '#/components/schemas/ClusterChoices'
          description: What its owner has chosen, from which a change starts.
        outOfDate:
          type: boolean
          description: True when a sync would change something. Absent without a profile, and until it is known.
        outOfDateIn:
          type: array
          items:
            type: string
          description: The settings that a sync would change.
        createdAt:
          type: string
        createdBy:
          type: string
        protected:
          type: boolean
        sharedWith:
          type: array
          items:
            type: string
          description: The users and groups that have a grant.
        revocationPending:
          type: boolean
          description: True while the tokens of a former owner or role, or of a grant that has ended, may still work.
        sleeping:
          type: boolean
        sleepSchedule:
          $ref: '#/components/schemas/SleepSchedule'
        maintenanceWindow:
          $ref: '#/components/schemas/MaintenanceWindow'
          description: Its owner's, or else its profile's.
        infrastructure:
          type: string
          description: The name of the prepared infrastructure set that it leases.
        apiUrl:
          type: string
        consoleUrl:
          type: string
        appsDomain:
          type: string
        proxy:
          type: object
          properties:
            httpProxy:
              type: string
            httpsProxy:
              type: string
            noProxy:
              type: string
          description: With credentials masked.
        bootstrap:
          $ref: '#/components/schemas/BootstrapState'
        rootFinding:
          type: object
          properties:
            cause:
              type: string
              description: An open set; docs/diagnosis.md lists the built-in causes.
            severity:
              $ref: '#/components/schemas/Severity'
            summary:
              type: string
            fixableBy:
              type: string
              enum:
                - owner
                - administrator
                - provider
              description: '`owner` when the owner can do it, in the portal or with their kubeconfig. Its command then never needs the hub.'
          required:
            - cause
            - severity
            - summary
            - fixableBy
          description: The first finding that is an error or a warning.
        waitingFor:
          type: array
          items:
            $ref: '#/components/schemas/Wait'
        load:
          type: object
          properties:
            clusters:
              type: number
            maxClusters:
              type: number
          required:
            - clusters
          description: 'On a hub: how many hosted clusters it has, and may have.'
        cordoned:
          type: string
          description: "On a hub that takes no new cluster: the administrator's reason."
      required:
        - id
        - kind
        - name
        - phase
        - status
        - stale
      description: A member of the fleet.
    ClusterActions:
      type: object
      properties:
        kubeconfig:
          type: object
          properties:
            allowed:
              type: boolean
            reason:
              type: string
          required:
            - allowed
        revoke:
          type: object
          properties:
            allowed:
              type: boolean
            reason:
              type: string
          required:
            - allowed
        share:
          type: object
          properties:
            allowed:
              type: boolean
            reason:
              type: string
          required:
            - allowed
        kubeadminPassword:
          type: object
          properties:
            allowed:
              type: boolean
            reason:
              type: string
          required:
            - allowed
        extend:
          type: object
          properties:
            allowed:
              type: boolean
            reason:
              type: string
          required:
            - allowed
        scale:
          type: object
          properties:
            allowed:
              type: boolean
            reason:
              type: string
          required:
            - allowed
        upgrade:
          type: object
          properties:
            allowed:
              type: boolean
            reason:
              type: string
          required:
            - allowed
        configure:
          type: object
          properties:
            allowed:
              type: boolean
            reason:
              type: string
          required:
            - allowed
        pools:
          type: object
          properties:
            allowed:
              type: boolean
            reason:
              type: string
          required:
            - allowed
        sync:
          type: object
          properties:
            allowed:
              type: boolean
            reason:
              type: string
          required:
            - allowed
        fix:
          type: object
          properties:
            allowed:
              type: boolean
            reason:
              type: string
          required:
            - allowed
        adopt:
          type: object
          properties:
            allowed:
              type: boolean
            reason:
              type: string
          required:
            - allowed
        sleep:
          type: object
          properties:
            allowed:
              type: boolean
            reason:
              type: string
          required:
            - allowed
        protect:
          type: object
          properties:
            allowed:
              type: boolean
            reason:
              type: string
          required:
            - allowed
        transfer:
          type: object
          properties:
            allowed:
              type: boolean
            reason:
              type: string
          required:
            - allowed
        delete:
          type: object
          properties:
            allowed:
              type: boolean
            reason:
              type: string
          required:
            - allowed
        forceFinalizer:
          type: object
          properties:
            allowed:
              type: boolean
            reason:
              type: string
          required:
            - allowed
        supportBundle:
          type: object
          properties:
            allowed:
              type: boolean
            reason:
              type: string
          required:
            - allowed
      required:
        - kubeconfig
        - revoke
        - share
        - kubeadminPassword
        - extend
        - scale
        - upgrade
        - configure
        - pools
        - sync
        - fix
        - adopt
        - sleep
        - protect
        - transfer
        - delete
        - forceFinalizer
        - supportBundle
      description: For each action, whether the caller may take it now, and if not, why.
    ClusterChangeInput:
      type: object
      properties:
        workers:
          anyOf:
            - type: number
            - type: string
            - $ref: '#/components/schemas/WorkerRange'
        version:
          type: string
        lifetime:
          type: string
          description: Counted from now.
        sleeping:
          type: boolean
        sleepSchedule:
          anyOf:
            - type: object
              properties:
                sleep:
                  type: string
                wake:
                  type: string
                timeZone:
                  type: string
              required:
                - sleep
                - wake
              additionalProperties: false
            - type: 'null'
          description: Two cron expressions and an IANA time zone, by default UTC. `null` removes the schedule.
        maintenanceWindow:
          anyOf:
            - $ref: '#/components/schemas/MaintenanceWindowInput'
            - type: 'null'
          description: "`null` goes back to the profile's."
        protected:
          type: boolean
        owner:
          type: string
        profile:
          type: string
          description: 'For administrators: adopts the cluster into a profile, or mends a renamed one. Nothing in the cluster changes.'
        cores:
          type:
            - number
            - string
        memory:
          type: string
        sshKey:
          type:
            - string
            - 'null'
          description: '`null` goes back to what the profile gives, as it does for the fields below.'
        pullSecret:
          anyOf:
            - type: string
            - $ref: '#/components/schemas/JsonObject'
            - type: 'null'
          description: Replaces the owner's own registry credentials.
        admission:
          anyOf:
            - type: string
            - $ref: '#/components/schemas/JsonObject'
            - type: 'null'
          description: Replaces the owner's own admission settings.
        proxy:
          anyOf:
            - type: object
              properties:
                httpProxy:
                  type:
                    - string
                    - 'null'
                httpsProxy:
                  type:
                    - string
                    - 'null'
                username:
                  type: string
                password:
                  type: string
                noProxy:
                  anyOf:
                    - type: string
                    - type: array
                      items:
                        type: string
                    - type: 'null'
                trustedCA:
                  type:
                    - string
                    - 'null'
              additionalProperties: false
            - type: 'null'
          description: Keys that are not named stay, and so does the login of a URL that is sent back masked.
        labels:
          anyOf:
            - type: string
            - type: object
              additionalProperties:
                type:
                  - string
                  - 'null'
          description: Labels that are not named stay. `null`, or `KEY-` in text, removes one.
        pools:
          type: object
          additionalProperties:
            anyOf:
              - $ref: '#/components/schemas/PoolInput'
              - type: 'null'
          description: Pools that are not named stay. `null` removes one.
        reason:
          type: string
          description: For those who must decide on it, where it grows the cluster or offers it to another group.
        cordoned:
          type:
            - string
            - 'null'
          description: 'For administrators, on a hub, and alone: the reason why it is to take no new cluster. `null` lifts the cordon.'
      additionalProperties: false
      description: A change to a cluster, as a person may type it.
    ClusterChoices:
      type: object
      properties:
        workers:
          anyOf:
            - type: number
            - $ref: '#/components/schemas/WorkerRange'
          description: The size of all pools together when awake, as a change's `workers` takes it.
        sshKey:
          type: string
        admission:
          $ref: '#/components/schemas/JsonObject'
        labels:
          type: object
          additionalProperties:
            type: string
          description: Those of the cluster's labels that its owner set.
        registries:
          type: array
          items:
            type: string
          description: The registries for which its owner gave credentials.
      description: The values of a change's fields that the rest of a  {@link  Cluster }  does not show.
    ClusterGrant:
      type: object
      properties:
        subject:
          type: string
          description: A user's or a group's entity ref.
        role:
          type: string
          description: A ClusterRole of the guest.
        expiresAt:
          type: string
          description: Absent when it lasts until it is withdrawn.
        grantedBy:
          type: string
        grantedAt:
          type: string
      required:
        - subject
        - role
        - grantedBy
        - grantedAt
      description: A role inside a cluster, which its owners have given to somebody else.
    ClusterGrants:
      type: object
      properties:
        items:
          type: array
          items:
            $ref: '#/components/schemas/ClusterGrant'
          description: Those in force.
        roles:
          type: array
          items:
            type: string
          description: The roles that can be granted on this cluster, from the least to the most.
        revocationPending:
          type: boolean
          description: True while the tokens of a grant that has ended may still work.
      required:
        - items
        - roles
    ClusterKind:
      type: string
      enum:
        - hosted
        - hub
        - attached
      description: A hosted cluster, a hub, or any other cluster that is only watched.
    ClusterOverview:
      type: object
      properties:
        current:
          type: object
          properties:
            cluster:
              $ref: '#/components/schemas/Cluster'
            health:
              $ref: '#/components/schemas/Health'
            actions:
              $ref: '#/components/schemas/ClusterActions'
            allowedFields:
              type: array
              items:
                type: string
              description: The fields of a request that its profile lets a change set. Absent without a profile.
            administrator:
              type: boolean
              description: Whether the caller is an administrator.
            usage:
              $ref: '#/components/schemas/UsageSoFar'
              description: Only for its owners and administrators.
          required:
            - cluster
            - health
            - actions
          description: Absent when there is no such cluster.
        signalChannel:
          type: string
          description: The signal channel on which an empty message says that this overview has changed. Its name cannot be guessed, and changes with the cluster's owner. Absent when there is no such cluster, and when it cannot be had.
        timeline:
          type: array
          items:
            $ref: '#/components/schemas/TimelineEvent'
          description: Newest first. Empty while the database is down.
        outage:
          type: string
          description: Set while the timeline, the usage or the actions cannot be had. It says why.
      required:
        - timeline
      description: One cluster, as its page shows it.
    ClusterPage:
      type: object
      properties:
        items:
          type: array
          items:
            $ref: '#/components/schemas/Cluster'
        totalItems:
          type: number
        pageInfo:
          type: object
          properties:
            nextCursor:
              type: string
            prevCursor:
              type: string
              description: Absent on the first page, and empty where it leads to the first page.
            offset:
              type: number
              description: How many clusters come before this page.
        counts:
          type: object
          properties:
            healthy:
              type: number
            progressing:
              type: number
            degraded:
              type: number
            unavailable:
              type: number
            unknown:
              type: number
          required:
            - healthy
            - progressing
            - degraded
            - unavailable
            - unknown
          description: Of the clusters that match every filter but `status`.
        sharedCauses:
          type: array
          items:
            $ref: '#/components/schemas/SharedCause'
        versions:
          type: array
          items:
            type: object
            properties:
              version:
                type: string
              clusters:
                type: number
            required:
              - version
              - clusters
          description: How many of the matching hosted clusters run each version, the newest first.
        lostHubs:
          type: array
          items:
            $ref: '#/components/schemas/LostHub'
          description: The hubs that are not answering. Absent when there are none.
        unsyncedHubs:
          type: array
          items:
            type: string
          description: Hubs that have never answered, whose clusters are missing from this list.
      required:
        - items
        - totalItems
        - pageInfo
        - counts
        - sharedCauses
        - unsyncedHubs
    ClusterRequestInput:
      type: object
      properties:
        name:
          type: string
        owner:
          type: string
        profile:
          type: string
        version:
          type: string
        arch:
          type: string
        workers:
          type:
            - number
            - string
        cores:
          type:
            - number
            - string
        memory:
          type: string
        lifetime:
          type: string
        sshKey:
          type: string
        pullSecret:
          anyOf:
            - type: string
            - $ref: '#/components/schemas/JsonObject'
        network:
          type: object
          properties:
            clusterCidr:
              type: string
            serviceCidr:
              type: string
          additionalProperties: false
        proxy:
          type: object
          properties:
            httpProxy:
              type: string
            httpsProxy:
              type: string
            username:
              type: string
              description: A login for both URLs, also where they come from the profile.
            password:
              type: string
            noProxy:
              anyOf:
                - type: string
                - type: array
                  items:
                    type: string
            trustedCA:
              type: string
          additionalProperties: false
        admission:
          anyOf:
            - type: string
            - $ref: '#/components/schemas/JsonObject'
        labels:
          anyOf:
            - type: string
            - type: object
              additionalProperties:
                type: string
          description: An object, or text such as `team=web, tier=test`.
        pools:
          type: object
          additionalProperties:
            $ref: '#/components/schemas/PoolInput'
          description: Pools beside the first, by name.
        sleepSchedule:
          anyOf:
            - type: object
              properties:
                sleep:
                  type: string
                wake:
                  type: string
                timeZone:
                  type: string
              required:
                - sleep
                - wake
              additionalProperties: false
            - type: 'null'
          description: "`null` declines the profile's default schedule."
        fresh:
          type: boolean
          description: True installs a new cluster, even where a warm one could be had.
        maintenanceWindow:
          $ref: '#/components/schemas/MaintenanceWindowInput'
        notifications:
          type: boolean
          description: False mutes the notifications about this cluster.
        queue:
          type: boolean
          description: Waits for quota, room on a hub or a free infrastructure set, where it would otherwise be refused.
        reason:
          type: string
          description: Why it is needed, for the profile's approvers.
      required:
        - name
        - owner
        - profile
      additionalProperties: false
      description: A request for a cluster, as a person may type it.
    ClusterSort:
      type: string
      enum:
        - name
        - status
        - owner
        - hub
        - version
        - expiresAt
        - createdAt
    CommandPlace:
      type: string
      enum:
        - hub
        - cluster
        - worker-network
        - anywhere
      description: "Where a command is run: against the hub, against the cluster with its kubeconfig, from a machine on the workers' network, or from any machine."
    ComponentHealth:
      type: object
      properties:
        name:
          type: string
        status:
          $ref: '#/components/schemas/Status'
        version:
          type: string
        message:
          type: string
      required:
        - name
        - status
      description: A control-plane workload, a hub's component, or a system workload.
    CostEstimate:
      type: object
      properties:
        hourly:
          type: number
        lifetimeHours:
          type: number
          description: Absent for a cluster that does not expire, as is `total`.
        total:
          type: number
        currency:
          type: string
          description: An ISO 4217 code.
      required:
        - hourly
      description: What a request will cost at its profile's rates, awake and at its largest.
    DecisionInput:
      type: object
      properties:
        approved:
          type: boolean
        reason:
          type: string
          description: For the requester, the timeline and the audit log.
        termsAt:
          type: string
          description: That of the `pending` that was decided on. The decision is refused if the terms have changed since.
      required:
        - approved
    DeploymentProgress:
      type: object
      properties:
        state:
          type: string
          enum:
            - progressing
            - complete
            - failed
        message:
          type: string
      required:
        - state
        - message
      description: How far a Deployment in a cluster has been rolled out.
    Finding:
      type: object
      properties:
        cause:
          type: string
          description: An open set; docs/diagnosis.md lists the built-in causes.
        severity:
          $ref: '#/components/schemas/Severity'
        confidence:
          type: string
          enum:
            - certain
            - likely
        fixableBy:
          type: string
          enum:
            - owner
            - administrator
            - provider
          description: '`owner` when the owner can do it, in the portal or with their kubeconfig. Its command then never needs the hub.'
        summary:
          type: string
        evidence:
          type: array
          items:
            type: object
            properties:
              object:
                type: string
              detail:
                type: string
              fromLog:
                type: boolean
                description: True for a line of a log, which only owners and administrators are shown.
            required:
              - object
              - detail
        remedy:
          type: string
        symptoms:
          type: array
          items:
            type: string
          description: The operators and conditions that this cause explains.
        command:
          type: string
          description: A command that applies the remedy, or shows what it needs.
        commandRunsOn:
          $ref: '#/components/schemas/CommandPlace'
        fix:
          type: object
          properties:
            title:
              type: string
            replacesWorkers:
              type: boolean
          required:
            - title
            - replacesWorkers
          description: Set where the portal can apply the remedy. Administrators may, and the owner too if it is `fixableBy` them.
        since:
          type: string
          description: When the fault began, if the objects say.
        permanent:
          type: boolean
          description: True when waiting cannot clear the fault.
        shownBy:
          type: array
          items:
            type: string
          description: Keys of what shows this fault, such as `guest node worker-1`. It has not cleared while one is in `Health.failing`.
      required:
        - cause
        - severity
        - confidence
        - fixableBy
        - summary
        - evidence
        - remedy
        - symptoms
      description: One cause, with its evidence and a remedy.
    GrantInput:
      type: object
      properties:
        subject:
          type: string
          description: Such as `team-b`, `user:jane` or `group:default/team-b`.
        role:
          type: string
          description: By default the least that can be granted.
        lifetime:
          type: string
          description: Counted from now. Without one, the grant lasts until it is withdrawn.
      required:
        - subject
      description: A grant, as a person may type it.
    Health:
      type: object
      properties:
        status:
          $ref: '#/components/schemas/Status'
        stale:
          type: boolean
          description: True when data has stopped arriving. Stale data is never `healthy`.
        operators:
          type: array
          items:
            $ref: '#/components/schemas/OperatorHealth'
        findings:
          type: array
          items:
            $ref: '#/components/schemas/Finding'
          description: The root cause comes first.
        staleSince:
          type: string
          description: When data last arrived; set only while stale.
        onlyGuestIsStale:
          type: boolean
          description: True when only the cluster's own API has gone silent. What its hub says, such as the phase, is current.
        stages:
          type: array
          items:
            $ref: '#/components/schemas/Stage'
          description: Set while provisioning, upgrading or deleting.
        waitingFor:
          type: array
          items:
            $ref: '#/components/schemas/Wait'
        components:
          type: array
          items:
            $ref: '#/components/schemas/ComponentHealth'
        nodePools:
          type: array
          items:
            $ref: '#/components/schemas/NodePoolHealth'
        nodes:
          type: array
          items:
            $ref: '#/components/schemas/NodeHealth'
        failing:
          type: array
          items:
            type: string
          description: Keys of all that is amiss, also what is too recent for a finding, and `cause NAME` for a cause folded beneath another.
        unseen:
          type: array
          items:
            type: string
          description: What could not be read, one sentence each.
        bootstrapUnchecked:
          $ref: '#/components/schemas/Unchecked'
          description: Set while the settings that a cluster was handed over with are not known to be in force.
      required:
        - status
        - stale
        - operators
        - findings
      description: Whether a cluster is all right, and if not, why.
    Identity:
      type: object
      properties:
        subject:
          type: string
          description: A user's entity ref, or a service's subject.
        groups:
          type: array
          items:
            type: string
          description: The groups that they may act for.
        administrator:
          type: boolean
      required:
        - subject
        - groups
        - administrator
      description: The caller, as the backend sees them.
    IdleCluster:
      type: object
      properties:
        cluster:
          type: string
        owner:
          type: string
        since:
          type: string
      required:
        - cluster
        - since
      description: A running cluster in which no user's pod has been seen for some days.
    InfrastructureSet:
      type: object
      properties:
        profile:
          type: string
        name:
          type: string
        hubs:
          type: array
          items:
            type: string
          description: The hubs of its profile, on any of which it can be leased.
        state:
          type: string
          enum:
            - free
            - leased
            - held
          description: A `held` set may contain leaked cloud resources, and waits for an administrator.
        cluster:
          type: string
        reason:
          type: string
      required:
        - profile
        - name
        - hubs
        - state
      description: A prepared infrastructure set, and who has it.
    IssuedKubeconfig:
      type: object
      properties:
        kubeconfig:
          type: string
        expiresAt:
          type: string
      required:
        - kubeconfig
        - expiresAt
    JsonObject:
      type: object
      additionalProperties:
        $ref: '#/components/schemas/JsonValue'
    JsonValue:
      anyOf:
        - $ref: '#/components/schemas/JsonObject'
        - type: array
          items:
            $ref: '#/components/schemas/JsonValue'
        - type:
            - number
            - string
            - boolean
            - 'null'
    LostHub:
      type: object
      properties:
        name:
          type: string
        reason:
          type: string
          description: Why, as a sentence.
        since:
          type: string
          description: When data last arrived; if none ever has, when the backend started.
      required:
        - name
        - reason
        - since
      description: A hub from which no data arrives. Its clusters are listed as stale, each with its last known `rootFinding`.
    MaintenanceWindow:
      type: object
      properties:
        days:
          type: array
          items:
            $ref: '#/components/schemas/Weekday'
          description: The days on which it opens.
        start:
          type: string
          description: Such as `22:00`.
        end:
          type: string
          description: On the next day, if it is not after `start`.
        timeZone:
          type: string
          description: An IANA name, such as `Europe/Berlin`.
      required:
        - days
        - start
        - end
        - timeZone
      description: When a rollout may start on a cluster, by the wall clock of a time zone.
    MaintenanceWindowInput:
      anyOf:
        - type: string
        - type: object
          properties:
            days:
              anyOf:
                - type: string
                - type: array
                  items:
                    type: string
            start:
              type: string
            end:
              type: string
            timeZone:
              type: string
          required:
            - start
            - end
      description: A window as a person may type it, such as `Sat,Sun 02:00-06:00 Europe/Berlin`. By default it is daily, and in UTC.
    NodeHealth:
      type: object
      properties:
        name:
          type: string
        status:
          $ref: '#/components/schemas/Status'
        version:
          type: string
        arch:
          type: string
        message:
          type: string
      required:
        - name
        - status
    NodePoolHealth:
      type: object
      properties:
        name:
          type: string
        status:
          $ref: '#/components/schemas/Status'
        desired:
          type: number
        ready:
          type: number
        version:
          type: string
        arch:
          type: string
        message:
          type: string
      required:
        - name
        - status
        - desired
        - ready
    OperatorHealth:
      type: object
      properties:
        name:
          type: string
        status:
          $ref: '#/components/schemas/Status'
        version:
          type: string
        message:
          type: string
        since:
          type: string
        silent:
          type: boolean
          description: True when the operator exists and has no conditions.
        explainedBy:
          type: string
          description: The cause of the finding that explains this operator's state.
      required:
        - name
        - status
      description: A ClusterOperator, or an operator that bootstrap installed through OLM.
    Pending:
      type: object
      properties:
        uid:
          type: string
          description: Tells it from a later request about the same cluster.
        kind:
          type: string
          enum:
            - creation
            - growth
            - transfer
        summary:
          type: string
          description: What is asked for, in a sentence.
        uses:
          type: object
          properties:
            workers:
              type: number
            cores:
              type: number
            memory:
              type: number
              description: In bytes.
          required:
            - workers
            - cores
            - memory
          description: What the cluster would then use, in all its pools.
        requestedBy:
          type: string
        requestedAt:
          type: string
        termsAt:
          type: string
          description: When the terms of a new cluster were last set. They change when the request goes back to its approvers.
        reason:
          type: string
        givesUpAt:
          type: string
          description: When it is given up, unless it has gone ahead by then.
        approvers:
          type: array
          items:
            type: string
          description: The groups of which a member must decide. Absent when it needs no decision, or has one.
        place:
          type: number
          description: Its place among the requests that wait for the same room, from 1.
      required:
        - uid
        - kind
        - summary
        - uses
        - requestedBy
        - requestedAt
        - givesUpAt
      description: 'What has been asked for and has not happened yet: a new cluster, a change that grows one, or the offer of one to another group.'
    PendingItem:
      type: object
      properties:
        cluster:
          $ref: '#/components/schemas/Cluster'
        mayDecide:
          type: boolean
        mayWithdraw:
          type: boolean
      required:
        - cluster
        - mayDecide
        - mayWithdraw
      description: A line in the list of what waits for the caller's decision, and of what they and their groups wait for.
    Phase:
      type: string
      enum:
        - pending
        - provisioning
        - running
        - updating
        - sleeping
        - deleting
      description: Where a cluster is in its life.
    PlannedChange:
      type: object
      properties:
        setting:
          type: string
          description: A field of a change, such as `proxy` or `pools.gpu`, or a profile's key, such as `bootstrap`. An open set.
        detail:
          type: string
          description: A sentence or two, with no secret in them.
        replacesWorkers:
          type: boolean
      required:
        - setting
        - detail
        - replacesWorkers
      description: One thing that a change, a sync or a fix does to a cluster.
    Pool:
      type: object
      properties:
        nodePool:
          type: string
          description: The name of its NodePool on the hub.
        type:
          type: string
          description: One of its profile's pool types. Absent on a pool of ordinary workers, and on one that was made on the hub.
        workers:
          type: number
          description: Workers asked for; while autoscaling, the number that there are.
        readyWorkers:
          type: number
        autoscaling:
          $ref: '#/components/schemas/WorkerRange'
        arch:
          type: string
        cores:
          type: number
          description: Per worker.
        memory:
          type: string
          description: Per worker, as a quantity.
        madeOnHub:
          type: boolean
          description: True for a pool that the portal did not make. It can be scaled, and is removed on the hub.
      required:
        - nodePool
        - workers
      description: A node pool beside a cluster's first one.
    PoolInput:
      type: object
      properties:
        type:
          type: string
          description: Only for a new pool. Without one, its workers are like the cluster's first.
        workers:
          anyOf:
            - type: number
            - type: string
            - $ref: '#/components/schemas/WorkerRange'
          description: 1 by default for a new pool.
      description: A pool, as a person may type it.
    PoolTypeSummary:
      type: object
      properties:
        name:
          type: string
        arch:
          type: string
          description: Absent when it is the cluster's own, as are `cores` and `memory`.
        cores:
          type: number
        memory:
          type: string
        nodeLabels:
          type: object
          additionalProperties:
            type: string
        taints:
          type: array
          items:
            type: object
            properties:
              key:
                type: string
              value:
                type: string
              effect:
                type: string
            required:
              - key
              - effect
        limits:
          type: object
          properties:
            workers:
              type: number
          description: For all of a cluster's pools of this type together.
      required:
        - name
        - nodeLabels
        - taints
        - limits
      description: A kind of pool that a profile offers.
    PreflightFinding:
      type: object
      properties:
        severity:
          $ref: '#/components/schemas/Severity'
        field:
          type: string
          description: The dotted path in the request; empty for the request as a whole.
        message:
          type: string
      required:
        - severity
        - field
        - message
      description: Something to know about a request before it is carried out.
    PreflightResult:
      type: object
      properties:
        ok:
          type: boolean
          description: True when no finding is an error.
        findings:
          type: array
          items:
            $ref: '#/components/schemas/PreflightFinding'
        manifests:
          type: array
          items:
            $ref: '#/components/schemas/JsonObject'
          description: The objects as they would be created, with no Secret data and with proxy credentials masked.
        expiresAt:
          type: string
          description: "For a change that moves the cluster's end: when it would then expire."
        cost:
          $ref: '#/components/schemas/CostEstimate'
          description: For a request whose profile has rates.
      required:
        - ok
        - findings
        - manifests
    ProfileSummary:
      type: object
      properties:
        name:
          type: string
        title:
          type: string
        description:
          type: string
        platform:
          type: string
        hubs:
          type: array
          items:
            type: string
        versions:
          type: array
          items:
            type: object
            properties:
              version:
                type: string
              architectures:
                type: array
                items:
                  type: string
            required:
              - version
              - architectures
          description: Newest first.
        defaults:
          type: object
          properties:
            version:
              type: string
            arch:
              type: string
            workers:
              type: number
            cores:
              type: number
            memory:
              type: string
            lifetime:
              type: string
            sleepSchedule:
              $ref: '#/components/schemas/SleepSchedule'
            maintenanceWindow:
              $ref: '#/components/schemas/MaintenanceWindow'
          required:
            - arch
            - workers
        limits:
          type: object
          properties:
            workers:
              type: number
            cores:
              type: number
            memory:
              type: string
            lifetime:
              type: string
        allowedFields:
          type: array
          items:
            type: string
          description: The optional request fields that a requester may set.
        allowedOwners:
          type: array
          items:
            type: string
          description: The groups that may use the profile; absent when all may.
        approvers:
          type: array
          items:
            type: string
          description: The groups of which a member must approve each request; absent when none must.
        admission:
          type: array
          items:
            type: string
          description: The names of the admission plugins that the profile sets.
        poolTypes:
          type: array
          items:
            $ref: '#/components/schemas/PoolTypeSummary'
          description: Absent when it offers none.
        infrastructure:
          type: object
          properties:
            total:
              type: number
            free:
              type: number
          required:
            - total
            - free
          description: Set on a profile that leases prepared infrastructure.
        warm:
          type: object
          properties:
            size:
              type: number
            ready:
              type: number
          required:
            - size
            - ready
          description: 'Set on a profile that keeps warm clusters: how many it keeps now, and how many can be had at once.'
      required:
        - name
        - platform
        - hubs
        - versions
        - defaults
        - limits
        - allowedFields
        - admission
      description: What a profile offers, as a requester sees it.
    Quota:
      type: object
      properties:
        owner:
          type: string
        used:
          $ref: '#/components/schemas/Usage'
        limits:
          type: object
          properties:
            clusters:
              type: number
            workers:
              type: number
            cores:
              type: number
            memory:
              type: number
              description: In bytes.
        profiles:
          type: array
          items:
            type: object
            properties:
              profile:
                type: string
              used:
                $ref: '#/components/schemas/Usage'
              limits:
                type: object
                properties:
                  clusters:
                    type: number
                  workers:
                    type: number
                  cores:
                    type: number
                  memory:
                    type: number
                    description: In bytes.
            required:
              - profile
              - used
              - limits
          description: The limits that also hold for its clusters of one profile.
      required:
        - owner
        - used
        - limits
      description: What an owner uses and may use. A missing limit is no limit.
    Rollout:
      type: object
      properties:
        id:
          type: string
          description: '`dry-run` for a dry run.'
        state:
          $ref: '#/components/schemas/RolloutState'
        message:
          type: string
          description: Why it is paused or cancelled.
        selector:
          type: object
          properties:
            profile:
              type: string
            owner:
              type: string
            hub:
              type: string
            labels:
              type: string
        version:
          type: string
          description: Absent on a sync.
        sync:
          type: boolean
        concurrency:
          type: number
        urgent:
          type: boolean
        createdAt:
          type: string
        createdBy:
          type: string
        counts:
          type: object
          properties:
            waiting:
              type: number
            updating:
              type: number
            done:
              type: number
            failed:
              type: number
            skipped:
              type: number
          required:
            - waiting
            - updating
            - done
            - failed
            - skipped
        clusters:
          type: array
          items:
            $ref: '#/components/schemas/RolloutCluster'
          description: Empty in a list that was asked for with `brief`.
      required:
        - id
        - state
        - selector
        - sync
        - concurrency
        - urgent
        - createdAt
        - createdBy
        - counts
        - clusters
      description: One version or sync, taken to many clusters in turn.
    RolloutChange:
      type: object
      properties:
        state:
          type: string
          enum:
            - running
            - paused
            - cancelled
        skip:
          anyOf:
            - type: string
            - type: array
              items:
                type: string
          description: The ids of clusters to leave out from now on.
    RolloutCluster:
      type: object
      properties:
        id:
          type: string
        state:
          $ref: '#/components/schemas/RolloutClusterState'
        message:
          type: string
        owner:
          type: string
        changes:
          type: array
          items:
            $ref: '#/components/schemas/PlannedChange'
          description: What it gets. In a large rollout, some are planned only when their turn comes.
        cause:
          type: string
          description: The cause of the finding for which it has failed.
      required:
        - id
        - state
        - message
    RolloutClusterState:
      type: string
      enum:
        - waiting
        - updating
        - done
        - failed
        - skipped
      description: A `failed` cluster has a new fault, or took too long. A `skipped` one is left out, and its message says why.
    RolloutInput:
      type: object
      properties:
        selector:
          $ref: '#/components/schemas/RolloutSelector'
        version:
          type: string
          description: Such as `4.20.8`, `4.20` or `latest`. Each cluster's profile says which release that is.
        sync:
          type: boolean
        concurrency:
          type:
            - number
            - string
          description: How many clusters are changed at once, after the first. 1 by default.
        urgent:
          type: boolean
          description: Ignores maintenance windows.
        dryRun:
          type: boolean
      required:
        - selector
      description: A request for a rollout, as a person may type it. It has either `version` or `sync`.
    RolloutSelector:
      type: object
      properties:
        profile:
          type: string
        owner:
          type: string
        hub:
          type: string
        labels:
          anyOf:
            - type: string
            - type: object
              additionalProperties:
                type: string
          description: An object, or text such as `team=web,tier`. A key alone matches any value.
      description: Which clusters a rollout is for. Fields combine with "and", and none means the whole fleet.
    RolloutState:
      type: string
      enum:
        - running
        - paused
        - complete
        - cancelled
    Severity:
      type: string
      enum:
        - error
        - warning
        - info
      description: How much a finding matters.
    SharedCause:
      type: object
      properties:
        hub:
          type: string
        cause:
          type: string
        summary:
          type: string
          description: The summary, which is the same on each of those clusters.
        clusters:
          type: number
      required:
        - hub
        - cause
        - summary
        - clusters
      description: One fault that is the root cause of several clusters on a hub, such as the hub's lack of capacity. Faults that are merely alike, such as a dead node in each cluster, are not shared.
    SleepSchedule:
      type: object
      properties:
        sleep:
          type: string
        wake:
          type: string
        timeZone:
          type: string
          description: An IANA name, such as `Europe/Berlin`.
      required:
        - sleep
        - wake
        - timeZone
      description: When a cluster sleeps and wakes, as two cron expressions.
    Stage:
      type: object
      properties:
        name:
          type: string
          description: A stable key, such as `etcd`.
        title:
          type: string
        state:
          type: string
          enum:
            - pending
            - active
            - done
        startedAt:
          type: string
        finishedAt:
          type: string
      required:
        - name
        - title
        - state
      description: One step of provisioning, upgrading or deleting.
    Status:
      type: string
      enum:
        - healthy
        - progressing
        - degraded
        - unavailable
        - unknown
      description: How a cluster, an operator or a component is doing.
    TimelineEvent:
      type: object
      properties:
        at:
          type: string
        type:
          type: string
          description: An open set, with `created`, `phase`, `status`, `finding-opened`, `finding-closed`, `changed`, `credentials`, `upgraded`, `rollout`, `bootstrap`, `expiry-warning`, `idle`, `teardown`, `leak` and `deleted`.
        message:
          type: string
        actor:
          type: string
          description: Who asked for it.
        phase:
          $ref: '#/components/schemas/Phase'
        status:
          $ref: '#/components/schemas/Status'
        cause:
          type: string
      required:
        - at
        - type
        - message
      description: One thing that happened to a cluster.
    Unchecked:
      type: object
      properties:
        reason:
          type: string
        remedy:
          type: string
      required:
        - reason
        - remedy
      description: Why the portal cannot tell whether a cluster's settings are still in force, and what to do about it.
    Usage:
      type: object
      properties:
        clusters:
          type: number
        workers:
          type: number
        cores:
          type: number
        memory:
          type: number
          description: In bytes.
      required:
        - clusters
        - workers
        - cores
        - memory
      description: Amounts that count against a quota.
    UsageItem:
      type: object
      properties:
        cluster:
          type: string
        owner:
          type: string
          description: Absent for the time in which it had none.
        profile:
          type: string
        labels:
          type: object
          additionalProperties:
            type: string
        month:
          type: string
          description: Such as `2027-03`, in a report by month.
        controlPlaneHours:
          type: number
        coreHours:
          type: number
        gibHours:
          type: number
        cost:
          type: number
          description: At the rates of the time. Absent when its profile had none.
        estimatedHours:
          type: number
          description: Those of `controlPlaneHours` in which no backend saw the hub.
      required:
        - cluster
        - labels
        - controlPlaneHours
        - coreHours
        - gibHours
        - estimatedHours
      description: What one cluster used while it had one owner, profile and set of labels.
    UsageReport:
      type: object
      properties:
        from:
          type: string
        to:
          type: string
        timeZone:
          type: string
          description: The zone in which days and months begin.
        currency:
          type: string
          description: An ISO 4217 code.
        months:
          type: array
          items:
            type: string
          description: 'In a report by month: every month of the period, oldest first.'
        items:
          type: array
          items:
            $ref: '#/components/schemas/UsageItem'
      required:
        - from
        - to
        - timeZone
        - items
      description: What clusters used in a period.
    UsageSoFar:
      type: object
      properties:
        currency:
          type: string
          description: An ISO 4217 code.
        items:
          type: array
          items:
            $ref: '#/components/schemas/UsageItem'
        idleSince:
          type: string
          description: Set while the cluster looks idle.
      required:
        - items
      description: What a cluster has used, up to the last full minute.
    Wait:
      type: object
      properties:
        object:
          type: string
        detail:
          type: string
        since:
          type: string
      required:
        - object
        - detail
      description: Something that the current stage waits for.
    WarmCluster:
      type: object
      properties:
        id:
          type: string
        hub:
          type: string
        state:
          type: string
          enum:
            - ready
            - installing
            - unhealthy
            - unavailable
            - failed
            - outOfDate
        reason:
          type: string
          description: Why it is not ready, where the state does not say.
        createdAt:
          type: string
      required:
        - id
        - hub
        - state
      description: A cluster that waits for a request. Only a `ready` one is handed out. One that is `unavailable` is on a hub that is cordoned or not answering. Those that are `failed` or `outOfDate` are about to be replaced.
    WarmPool:
      type: object
      properties:
        profile:
          type: string
        size:
          type: number
          description: How many it keeps now. Outside its working hours that is 0.
        outsideWorkingHours:
          type: boolean
        ready:
          type: number
        installing:
          type: number
        clusters:
          type: array
          items:
            $ref: '#/components/schemas/WarmCluster'
        requests:
          type: object
          properties:
            total:
              type: number
            served:
              type: number
          required:
            - total
            - served
          description: "Of the profile's clusters of the last seven days: how many were asked for, and how many came from the pool."
        heldUp:
          type: string
          description: Why it is not being refilled, if it is short.
      required:
        - profile
        - size
        - ready
        - installing
        - clusters
        - requests
      description: The clusters that one profile keeps installed, as an administrator sees them.
    Weekday:
      type: string
      enum:
        - mon
        - tue
        - wed
        - thu
        - fri
        - sat
        - sun
    WorkerRange:
      type: object
      properties:
        min:
          type: number
        max:
          type: number
      required:
        - min
        - max
      description: The bounds within which workers are added and removed on demand.
    WorkloadToken:
      type: object
      properties:
        url:
          type: string
        caData:
          type: string
          description: Base64 PEM.
        token:
          type: string
        expiresAt:
          type: string
      required:
        - url
        - token
        - expiresAt
