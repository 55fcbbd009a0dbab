# shellcheck shell=bash
# macOS has no flock. A symbolic link is made atomically, and its target names the holder.

# The start time tells the holder from a later process with the same id.
process_identity() {
  printf '%s %s' "$1" "$(LC_ALL=C TZ=UTC ps -o lstart= -p "$1" 2>/dev/null)"
}

is_running() {
  kill -0 "${1%% *}" 2>/dev/null && [ "$(process_identity "${1%% *}")" = "$1" ]
}

# hold_lock FILE: waits for the lock, and holds it until this shell exits.
hold_lock() {
  local holder announced=
  held_lock=$1
  [ -w "${held_lock%/*}" ] || fail "Cannot set up, because ${held_lock%/*} is not writable."
  until ln -s "$(process_identity $$)" "$held_lock" 2>/dev/null; do
    holder=$(readlink "$held_lock") || holder=
    if [ -n "$holder" ] && ! is_running "$holder"; then
      # Another waiter may have taken over in the meantime.
      [ "$(readlink "$held_lock")" != "$holder" ] || rm -f "$held_lock"
      continue
    fi
    [ -n "$announced" ] || say "Waiting for the set-up in process ${holder%% *} to finish"
    announced=yes
    sleep 1
  done
  trap 'rm -f "$held_lock"' EXIT
  trap 'exit 130' INT
  trap 'exit 143' TERM HUP
}
