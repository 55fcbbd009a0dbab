# shellcheck shell=bash disable=SC2154
# Yarn, and the workspace's node_modules.

modules_stamp=$root/node_modules/.installed
manifests=("$root"/{yarn.lock,.yarnrc.yml,package.json} "$root"/{packages,plugins}/*/package.json)

modules_is_ready() {
  local manifest
  has_tools yarn || return
  for manifest in "${manifests[@]}"; do
    if [ "$manifest" -nt "$modules_stamp" ]; then
      return 1
    fi
  done
}

modules_prepare() {
  has_tools yarn || install_yarn
  if ! is_installed "$root/node_modules" "$(cat "${manifests[@]}" | cksum)"; then
    say "Installing the Node modules, which takes a minute or two the first time"
    rm -f "$modules_stamp"
    cd "$root" || exit
    quietly "Yarn could not install the Node modules" yarn install
  fi
  mark_installed "$root/node_modules" "$(cat "${manifests[@]}" | cksum)"
}

install_yarn() {
  local prefix=$toolchain/yarn launcher=$toolchain/yarn/yarn
  if ! is_installed "$prefix" "$YARN_VERSION"; then
    say "Installing Yarn $YARN_VERSION"
    rm -rf "$prefix"
    mkdir -p "$prefix"
    quietly "npm could not install Yarn $YARN_VERSION" \
      npm install --prefix "$prefix" --no-audit --no-fund --ignore-scripts "@yarnpkg/cli-dist@$YARN_VERSION"
    mark_installed "$prefix" "$YARN_VERSION"
  fi
  # Yarn does not read .npmrc, where a user behind a mirror has named it.
  {
    printf '#!/usr/bin/env bash\n'
    printf 'registry=%q\n' "$(npm config get registry --no-workspaces 2>/dev/null)"
    # shellcheck disable=SC2016
    printf 'export YARN_NPM_REGISTRY_SERVER=${YARN_NPM_REGISTRY_SERVER:-$registry}\n'
    printf 'exec %q "$@"\n' "$prefix/node_modules/.bin/yarn"
  } >"$launcher"
  chmod +x "$launcher"
  use_tool yarn "$launcher"
}
