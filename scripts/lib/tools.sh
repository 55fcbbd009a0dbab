# shellcheck shell=bash disable=SC2154
# Each tool in use is a link in .toolchain/bin, so nothing else from its folder shadows the user's programs.

# on_path NAME: prints where the caller's PATH has that program.
on_path() {
  local found
  found=$(PATH=$outer_path type -P "$1") || return
  case $found in
    /*) printf '%s\n' "$found" ;;
    *) printf '%s\n' "$PWD/$found" ;;
  esac
}

# reports PATTERN COMMAND...: whether the command runs and prints something that matches.
reports() {
  local pattern=$1 output
  shift
  output=$("$@" 2>/dev/null) && [[ $output =~ $pattern ]]
}

# use_tool NAME PROGRAM
use_tool() {
  ln -sfn "$2" "$toolchain/bin/$1"
  touch "$toolchain/ready/$1"
}

# has_tools NAME...: a tool is judged again once it, or what we ask of it, has changed.
has_tools() {
  local name stamp
  for name in "$@"; do
    stamp=$toolchain/ready/$name
    if [ ! -x "$toolchain/bin/$name" ] || [ "$toolchain/bin/$name" -nt "$stamp" ] || [ "$lib/versions.sh" -nt "$stamp" ]; then
      return 1
    fi
  done
}

# is_installed FOLDER WHAT: whether an installation of exactly that ran to its end.
is_installed() {
  [ "$(cat "$1/.installed" 2>/dev/null)" = "$2" ]
}

mark_installed() {
  printf '%s\n' "$2" >"$1/.installed"
}
