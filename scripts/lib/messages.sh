# shellcheck shell=bash disable=SC2154

say() {
  printf '%s\n' "$*" >&2
}

fail() {
  say "$*"
  exit 1
}

# quietly FAILURE COMMAND...: keeps a command's output in a log. If it fails, ends with FAILURE and the log's path.
quietly() {
  local failure=$1 log=$toolchain/setup.log
  shift
  "$@" >"$log" 2>&1 || fail "$failure; the reason is in $log."
}
