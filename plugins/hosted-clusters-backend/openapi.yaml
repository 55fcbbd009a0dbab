# `scripts/reports` writes components.schemas from the types of the common package. Edit the rest here.
openapi: 3.1.0
info:
  title: Hosted Clusters for Backstage
  version: "1"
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
        "200":
          description: Done.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Identity"
        "304":
          $ref: "#/components/responses/NotModified"
        default:
          $ref: "#/components/responses/Error"
  /profiles:
    get:
      operationId: listProfiles
      summary: The profiles that are offered
      responses:
        "200":
          description: Done.
          content:
            application/json:
              schema:
                type: object
                properties:
                  items:
                    type: array
                    items:
                      $ref: "#/components/schemas/ProfileSummary"
                required:
                  - items
                additionalProperties: false
        "304":
          $ref: "#/components/responses/NotModified"
        default:
          $ref: "#/components/responses/Error"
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
        "200":
          description: Done.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Quota"
        "304":
          $ref: "#/components/responses/NotModified"
        default:
          $ref: "#/components/responses/Error"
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
            $ref: "#/components/schemas/Status"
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
        - name: sort
          in: query
          description: "`name` by default."
          schema:
            $ref: "#/components/schemas/ClusterOrder"
        - name: order
          in: query
          description: "`asc` by default."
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
          description: "`pageInfo.nextCursor` of the page before."
          schema:
            type: string
      responses:
        "200":
          description: Done.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/ClusterPage"
        "304":
          $ref: "#/components/responses/NotModified"
        default:
          $ref: "#/components/responses/Error"
    post:
      operationId: createCluster
      summary: Create a cluster
      description: "Refusals come in this order: 403 not allowed, 409 name taken, 400 with the findings, 403 over quota."
      parameters:
        - name: Idempotency-Key
          in: header
          description: A repeat by the same caller with the same key gives the same cluster.
          schema:
            type: string
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/ClusterRequestInput"
      responses:
        "201":
          description: Done.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Cluster"
        default:
          $ref: "#/components/responses/Error"
  /preflight:
    post:
      operationId: preflight
      summary: Check a request, and write nothing
      description: A bad request is answered with 200 and its findings.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/ClusterRequestInput"
      responses:
        "200":
          description: Done.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/PreflightResult"
        default:
          $ref: "#/components/responses/Error"
  /render:
    post:
      operationId: render
      summary: Manifests for a Git repository
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/ClusterRequestInput"
      responses:
        "200":
          description: Done.
          content:
            application/json:
              schema:
                type: object
                properties:
                  findings:
                    type: array
                    items:
                      $ref: "#/components/schemas/PreflightFinding"
                  manifests:
                    type: array
                    items:
                      type: object
                required:
                  - findings
                  - manifests
                additionalProperties: false
        default:
          $ref: "#/components/responses/Error"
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
        "200":
          description: Done.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Cluster"
        "304":
          $ref: "#/components/responses/NotModified"
        default:
          $ref: "#/components/responses/Error"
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
              $ref: "#/components/schemas/ClusterChangeInput"
      responses:
        "200":
          description: Done.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Cluster"
        default:
          $ref: "#/components/responses/Error"
    delete:
      operationId: deleteCluster
      summary: Begin a cluster's teardown
      description: Safe to repeat. `deleting` is false when the cluster that was meant has gone already.
      parameters:
        - name: uid
          in: query
          description: The UID of the cluster that is meant, so that a later namesake is spared.
          schema:
            type: string
      responses:
        "202":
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
                additionalProperties: false
        default:
          $ref: "#/components/responses/Error"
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
        "200":
          description: Done.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Health"
        "304":
          $ref: "#/components/responses/NotModified"
        default:
          $ref: "#/components/responses/Error"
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
        "200":
          description: Done.
          content:
            application/json:
              schema:
                type: object
                properties:
                  items:
                    type: array
                    items:
                      $ref: "#/components/schemas/TimelineEvent"
                required:
                  - items
                additionalProperties: false
        "304":
          $ref: "#/components/responses/NotModified"
        default:
          $ref: "#/components/responses/Error"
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
        "200":
          description: Done.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/ClusterActions"
        "304":
          $ref: "#/components/responses/NotModified"
        default:
          $ref: "#/components/responses/Error"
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
        "200":
          description: Done.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/ClusterOverview"
        "304":
          $ref: "#/components/responses/NotModified"
        default:
          $ref: "#/components/responses/Error"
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
              $ref: "#/components/schemas/ClusterChangeInput"
      responses:
        "200":
          description: Done.
          content:
            application/json:
              schema:
                type: object
                properties:
                  ok:
                    type: boolean
                  findings:
                    type: array
                    items:
                      $ref: "#/components/schemas/PreflightFinding"
                required:
                  - ok
                  - findings
                additionalProperties: false
        default:
          $ref: "#/components/responses/Error"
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
                confirm:
                  type: boolean
              required:
                - finalizer
              additionalProperties: false
      responses:
        "200":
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
                additionalProperties: false
        default:
          $ref: "#/components/responses/Error"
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
              additionalProperties: false
      responses:
        "200":
          description: Done.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/IssuedKubeconfig"
        default:
          $ref: "#/components/responses/Error"
    delete:
      operationId: revokeKubeconfigs
      summary: Revoke every kubeconfig that the portal issued
      responses:
        "200":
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
                additionalProperties: false
        default:
          $ref: "#/components/responses/Error"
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
        "200":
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
                additionalProperties: false
        default:
          $ref: "#/components/responses/Error"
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
        "200":
          description: Done.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/WorkloadToken"
        default:
          $ref: "#/components/responses/Error"
  /infrastructure:
    get:
      operationId: listInfrastructure
      summary: The prepared infrastructure sets, for administrators
      responses:
        "200":
          description: Done.
          content:
            application/json:
              schema:
                type: object
                properties:
                  items:
                    type: array
                    items:
                      $ref: "#/components/schemas/InfrastructureSet"
                required:
                  - items
                additionalProperties: false
        "304":
          $ref: "#/components/responses/NotModified"
        default:
          $ref: "#/components/responses/Error"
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
      operationId: clearInfrastructure
      summary: Let a held set be leased again, for administrators
      responses:
        "204":
          description: Done.
        default:
          $ref: "#/components/responses/Error"
  /catalog-feed:
    get:
      operationId: getCatalogFeed
      summary: The fleet without its health, for services
      responses:
        "200":
          description: Done.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/CatalogFeed"
        "304":
          $ref: "#/components/responses/NotModified"
        default:
          $ref: "#/components/responses/Error"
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
            required:
              - error
              - response
            properties:
              error:
                type: object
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
                      $ref: "#/components/schemas/PreflightFinding"
              response:
                type: object
                properties:
                  statusCode:
                    type: integer
                required:
                  - statusCode
                additionalProperties: false
  schemas: {}
