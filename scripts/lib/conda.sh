# shellcheck shell=bash disable=SC2154

find_conda() {
  on_path micromamba || on_path mamba || on_path conda
}

# conda_install FOLDER PACKAGE...: fails if there is no conda, or if it cannot get the packages.
conda_install() {
  local prefix=$1 conda log=$toolchain/setup.log
  shift
  if is_installed "$prefix" "$*"; then
    return
  fi
  conda=$(find_conda) || return
  say "Installing $* from conda-forge"
  rm -rf "$prefix"
  "$conda" create --yes --quiet --prefix "$prefix" --override-channels --channel conda-forge "$@" >"$log" 2>&1 || return
  mark_installed "$prefix" "$*"
}

# The end of a sentence about a tool that conda_install did not get.
why_not_conda() {
  if find_conda >/dev/null; then
    printf 'conda-forge did not supply it (see %s)' "$toolchain/setup.log"
  else
    printf 'there is no micromamba, mamba or conda to install it with'
  fi
}
