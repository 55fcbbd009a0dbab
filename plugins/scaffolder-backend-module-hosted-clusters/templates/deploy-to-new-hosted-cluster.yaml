apiVersion: scaffolder.backstage.io/v1beta3
kind: Template
metadata:
  name: deploy-to-new-hosted-cluster
  title: Deploy to a new hosted cluster
  description: Get a cluster with your application running on it, from a folder of manifests or from one image.
  tags: [openshift, hosted-clusters]
spec:
  type: cluster
  EXPERIMENTAL_recovery:
    EXPERIMENTAL_strategy: startOver

  parameters:
    - title: Cluster
      required: [name, owner, profile]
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
        lifetime:
          title: Lifetime
          ui:field: HostedClusterSetting
    - title: Application
      properties:
        manifestsUrl:
          title: Manifests
          description: The address of a folder of Kubernetes manifests in a Git repository. Leave it empty to run the image below.
          type: string
          pattern: ^\s*(https?://[^\s@/]+(/\S*)?)?\s*$
          errorMessage: Give an address that begins with https://, with no login in it.
        image:
          title: Image
          description: Without manifests, it runs as the Deployment and Service app.
          type: string
          default: quay.io/openshift/origin-hello-openshift
          pattern: ^\s*(?!.*://)([A-Za-z0-9][\w.:/@-]*)?\s*$
          errorMessage: Give the image's name alone, such as quay.io/team/app:1.2.
        port:
          title: Port
          description: The port on which the image listens.
          type: integer
          minimum: 1
          maximum: 65535
          default: 8080

  steps:
    # These two come first, so that a wrong address or a bad file costs no cluster.
    - id: fetch
      name: Fetch the manifests
      if: ${{ parameters.manifestsUrl | default('') | trim | length > 0 }}
      action: fetch:plain
      input:
        url: ${{ parameters.manifestsUrl | trim }}
        targetPath: manifests

    - id: check
      name: Check the manifests
      if: ${{ parameters.manifestsUrl | default('') | trim | length > 0 }}
      action: hosted-clusters:cluster:deploy
      input:
        cluster: ${{ parameters.name }}
        path: manifests
        checkOnly: true

    - id: create
      name: Create the cluster
      action: hosted-clusters:cluster:create
      input:
        name: ${{ parameters.name }}
        owner: ${{ parameters.owner }}
        profile: ${{ parameters.profile }}
        lifetime: ${{ parameters.lifetime }}

    - id: wait
      name: Wait for the cluster
      action: hosted-clusters:cluster:wait
      input:
        cluster: ${{ steps.create.output.cluster }}
        uid: ${{ steps.create.output.uid }}
        timeout: 1h

    - id: deployManifests
      name: Deploy the manifests
      if: ${{ parameters.manifestsUrl | default('') | trim | length > 0 }}
      action: hosted-clusters:cluster:deploy
      input:
        cluster: ${{ steps.wait.output.cluster }}
        uid: ${{ steps.wait.output.uid }}
        path: manifests
        wait: true

    - id: deployImage
      name: Deploy the image
      if: ${{ parameters.manifestsUrl | default('') | trim | length == 0 }}
      action: hosted-clusters:cluster:deploy
      input:
        cluster: ${{ steps.wait.output.cluster }}
        uid: ${{ steps.wait.output.uid }}
        wait: true
        manifests:
          - apiVersion: apps/v1
            kind: Deployment
            metadata: { name: app, labels: { app: app } }
            spec:
              selector: { matchLabels: { app: app } }
              template:
                metadata: { labels: { app: app } }
                spec:
                  containers:
                    - name: app
                      image: ${{ (parameters.image | default('') | trim) or 'quay.io/openshift/origin-hello-openshift' }}
                      ports:
                        - name: http
                          containerPort: ${{ parameters.port or 8080 }}
                      securityContext:
                        allowPrivilegeEscalation: false
                        capabilities: { drop: [ALL] }
                        seccompProfile: { type: RuntimeDefault }
          - apiVersion: v1
            kind: Service
            metadata: { name: app, labels: { app: app } }
            spec:
              selector: { app: app }
              ports:
                - { name: http, port: 80, targetPort: http }

  output:
    links:
      - title: Open the cluster
        url: ${{ steps.wait.output.url }}
    text:
      - title: Result
        content: ${{ steps.deployManifests.output.summary or steps.deployImage.output.summary }}
