# shellcheck shell=bash disable=SC2154

node_is_ready() {
  has_tools node npm npx
}

node_prepare() {
  local node name
  if node=$(on_path node) && reports "$NODE_SUITABLE" "$node" --version; then
    # A version manager's shim would choose another version in another directory.
    node=$("$node" --print process.execPath)
  elif conda_install "$toolchain/node" "nodejs=$NODE_VERSION"; then
    node=$toolchain/node/bin/node
  else
    fail "Put Node 24 (24.15 or later) on PATH: it is not there, and $(why_not_conda)."
  fi
  for name in npm npx; do
    if [ -x "${node%/*}/$name" ]; then
      use_tool "$name" "${node%/*}/$name"
    else
      on_path "$name" >/dev/null || fail "Put $name on PATH: the Node at $node came without it."
      use_tool "$name" "$(on_path "$name")"
    fi
  done
  use_tool node "$node"
}
