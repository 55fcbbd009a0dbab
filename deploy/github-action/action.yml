name: Hosted cluster for a pull request
description: Makes a cluster or extends its lifetime on every push, and deletes it when the pull request closes.

inputs:
  cli:
    description: The CLI's tarball, as a path or a URL, or its package and version in your npm registry.
    required: true
  url:
    description: The address of the portal's backend.
    required: true
  token:
    description: A Backstage token that acts for the owner, with a subject that no other repository uses.
    required: true
  name:
    description: The cluster's name. It is unique in the whole fleet, so put the repository's name in it.
    required: true
  owner:
    description: The group that owns the cluster.
    required: true
  profile:
    description: The profile to use.
    required: true
  lifetime:
    description: How long the cluster lives at least after the last push. If it is empty, the profile's lifetime runs from the first push.
    default: 1d
  file:
    description: A request as YAML or JSON, for any other field.
    default: ''
  timeout:
    description: How long to wait until the cluster runs, or has gone.
    default: 45m
  state:
    description: present or absent. By default it is absent once the pull request is closed.
    default: ${{ github.event.action == 'closed' && 'absent' || 'present' }}

outputs:
  kubeconfig:
    description: The path of a kubeconfig that works for an hour. It is empty once the cluster is absent.
    value: ${{ steps.cluster.outputs.kubeconfig }}

runs:
  using: composite
  steps:
    - id: cluster
      shell: bash
      # Inputs reach the script as variables, so that none is ever read as a command.
      env:
        BACKSTAGE_URL: ${{ inputs.url }}
        BACKSTAGE_TOKEN: ${{ inputs.token }}
        CLI: ${{ inputs.cli }}
        NAME: ${{ inputs.name }}
        OWNER: ${{ inputs.owner }}
        PROFILE: ${{ inputs.profile }}
        LIFETIME: ${{ inputs.lifetime }}
        FILE: ${{ inputs.file }}
        TIMEOUT: ${{ inputs.timeout }}
        STATE: ${{ inputs.state }}
      run: |
        # npm takes vendor/cli.tgz for a repository on GitHub.
        if [[ -f $CLI && $CLI != /* ]]; then CLI=./$CLI; fi
        cli() { npx --yes --package "${CLI:?Set the input cli.}" -- hosted-clusters "$@"; }
        read -r name < <(tr '[:upper:]' '[:lower:]' <<<"$NAME")
        timeout=${TIMEOUT:-45m}
        case $STATE in
          present)
            cli create --owner="$OWNER" --profile="$PROFILE" ${LIFETIME:+--lifetime="$LIFETIME"} \
              ${FILE:+--file="$FILE"} --mute --renew --timeout="$timeout" -- "$name"
            kubeconfig=$(mktemp "$RUNNER_TEMP/kubeconfig.XXXXXX")
            cli kubeconfig --output="$kubeconfig" -- "$name"
            echo "kubeconfig=$kubeconfig" >>"$GITHUB_OUTPUT"
            ;;
          absent) cli delete --if-created-by-me --timeout="$timeout" -- "$name" ;;
          *) echo 'The input state must be present or absent.' >&2 && exit 2 ;;
        esac
