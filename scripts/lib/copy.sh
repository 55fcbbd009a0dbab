# shellcheck shell=bash disable=SC2154
# Packing rewrites package.json files and leaves builds behind, so it is done in a copy of the checkout.

# The compiler and Yarn make much short-lived garbage.
export NODE_OPTIONS="--max-semi-space-size=128 ${NODE_OPTIONS:-}"

# enter_copy FOLDER...: copies those folders and the root's settings, and goes there. The copy ends with this shell.
enter_copy() {
  local folder
  copy=$(mktemp -d)
  trap 'rm -rf "$copy"' EXIT
  (
    cd "$root" || exit
    tar -cf - --exclude node_modules --exclude dist --exclude .cache --exclude __fixtures__ \
      backstage.json package.json tsconfig.json yarn.lock .yarnrc.yml scripts "$@"
  ) | tar -xf - -C "$copy"
  cd "$copy" || exit
  for folder in {packages,plugins}/*/; do
    if [ -d "$folder" ]; then
      cp "$root/LICENSE" "$folder"
    fi
  done
}

# link_modules: lets the copy use the checkout's installed modules.
link_modules() {
  local entry
  mkdir node_modules .yarn
  if [ -e "$root/.yarn/install-state.gz" ]; then
    cp "$root/.yarn/install-state.gz" .yarn
  fi
  for entry in "$root"/node_modules/{*,.bin,.yarn-state.yml} "$root"/{packages,plugins}/*/node_modules; do
    if [ -L "$entry" ]; then
      # A link to a workspace is relative, so its copy leads to the copied workspace.
      cp -P "$entry" "${entry#"$root"/}"
    elif [ -e "$entry" ]; then
      ln -s "$entry" "${entry#"$root"/}"
    fi
  done
}

# step FAILURE COMMAND...: shows the command's output only if it fails, since a log would go with the copy.
step() {
  local failure=$1 output
  shift
  output=$("$@" 2>&1) || fail "$output"$'\n'"$failure."
}
