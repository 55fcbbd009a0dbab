apiVersion: tekton.dev/v1
kind: Task
metadata:
  name: hosted-cluster
spec:
  description: Makes a cluster for a pull request or extends its lifetime, or deletes it.
  params:
    - name: cli
      description: The CLI's tarball, as a URL or a path in the workspace, or its package and version in your npm registry.
      type: string
    - name: url
      description: The address of the portal's backend.
      type: string
    - name: token-secret
      description: A Secret whose key `token` is a Backstage token that acts for the owner, with a subject that no other repository uses.
      type: string
      default: backstage-token
    - name: name
      description: The cluster's name. It is unique in the whole fleet, so put the repository's name in it.
      type: string
    - name: owner
      description: The group that owns the cluster.
      type: string
    - name: profile
      description: The profile to use.
      type: string
    - name: lifetime
      description: How long the cluster lives at least after the last push. If it is empty, the profile's lifetime runs from the first push.
      type: string
      default: 1d
    - name: file
      description: A request as YAML or JSON in the workspace, for any other field.
      type: string
      default: ''
    - name: timeout
      description: How long to wait until the cluster runs, or has gone.
      type: string
      default: 45m
    - name: state
      description: present on every push, and absent when the pull request closes.
      type: string
      default: present
    - name: image
      description: An image with bash and Node 22 or later.
      type: string
      default: docker.io/library/node:24-slim
  workspaces:
    - name: work
      description: Gets the kubeconfig.
  results:
    - name: kubeconfig
      description: The name of a file in the workspace, with a kubeconfig that works for an hour. It is empty once the cluster is absent.
      type: string
  steps:
    - name: cluster
      image: $(params.image)
      workingDir: $(workspaces.work.path)
      # Parameters reach the script as variables, so that none is ever read as a command.
      env:
        - name: BACKSTAGE_URL
          value: $(params.url)
        - name: BACKSTAGE_TOKEN
          valueFrom:
            secretKeyRef:
              name: $(params.token-secret)
              key: token
        - name: CLI
          value: $(params.cli)
        - name: NAME
          value: $(params.name)
        - name: OWNER
          value: $(params.owner)
        - name: PROFILE
          value: $(params.profile)
        - name: LIFETIME
          value: $(params.lifetime)
        - name: FILE
          value: $(params.file)
        - name: TIMEOUT
          value: $(params.timeout)
        - name: STATE
          value: $(params.state)
        - name: RESULT
          value: $(results.kubeconfig.path)
        # OpenShift runs the step as a user who has no home.
        - name: npm_config_cache
          value: /tmp/npm
      script: |
        #!/usr/bin/env bash
        set -euo pipefail
        # npm takes vendor/cli.tgz for a repository on GitHub.
        if [[ -f $CLI && $CLI != /* ]]; then CLI=./$CLI; fi
        cli() { npx --yes --package "${CLI:?Set the parameter cli.}" -- hosted-clusters "$@"; }
        read -r name < <(tr '[:upper:]' '[:lower:]' <<<"$NAME")
        timeout=${TIMEOUT:-45m}
        case $STATE in
          present)
            cli create --owner="$OWNER" --profile="$PROFILE" ${LIFETIME:+--lifetime="$LIFETIME"} \
              ${FILE:+--file="$FILE"} --mute --renew --timeout="$timeout" -- "$name"
            # A kept workspace may hold that of an earlier cluster, which the CLI would not replace.
            rm -f -- "$name.kubeconfig"
            cli kubeconfig --output="$name.kubeconfig" -- "$name"
            printf '%s' "$name.kubeconfig" >"$RESULT"
            ;;
          absent)
            cli delete --if-created-by-me --timeout="$timeout" -- "$name"
            rm -f -- "$name.kubeconfig"
            : >"$RESULT"
            ;;
          *) echo 'The parameter state must be present or absent.' >&2 && exit 2 ;;
        esac
