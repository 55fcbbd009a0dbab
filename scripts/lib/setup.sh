# shellcheck shell=bash
# Sourced by every script. `setup PART...` makes those parts ready and puts them on PATH.
#
# A part is a file in parts/ with two functions: PART_is_ready, which runs no program, so that a script that has
# nothing to set up starts at once; and PART_prepare, which records its success last, so that it can be interrupted.
# Everything here runs on the bash 3.2 of macOS, writes to standard error only, and leaves standard input alone.

lib=$(CDPATH='' cd -- "${BASH_SOURCE[0]%/*}" && pwd)
root=${lib%/scripts/lib}
toolchain=$root/.toolchain
# The caller's PATH, on which suitable tools are looked for.
outer_path=${PATH//"$toolchain/bin:$root/node_modules/.bin:"/}

for file in "$lib"/{versions,messages,lock,tools,conda}.sh "$lib"/parts/*.sh; do
  # shellcheck source=/dev/null
  . "$file"
done

setup() {
  local part
  export PATH="$toolchain/bin:$root/node_modules/.bin:$outer_path"
  for part in "$@"; do
    if ! "${part}_is_ready"; then
      (prepare_part "$part") </dev/null >&2
    fi
  done
}

prepare_part() {
  mkdir -p "$toolchain/bin" "$toolchain/ready"
  hold_lock "$toolchain/lock"
  # The run that we waited for may have done the work.
  "$1_is_ready" || "$1_prepare"
}

# run_typescript FILE ARGS...: replaces this shell with a program of this repository, run from its sources.
run_typescript() {
  local file=$1
  shift
  exec node --require "$root/node_modules/@backstage/cli/config/nodeTransform.cjs" "$root/$file" "$@"
}
