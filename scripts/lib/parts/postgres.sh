# shellcheck shell=bash disable=SC2154

postgres_is_ready() {
  has_tools postgres initdb
}

postgres_prepare() {
  local server
  # Debian keeps the server off PATH.
  for server in "$(on_path postgres)" /usr/lib/postgresql/*/bin/postgres; do
    if [ -x "${server%/*}/initdb" ] && reports "$POSTGRES_SUITABLE" "$server" --version; then
      use_postgres "${server%/*}"
      return
    fi
  done
  conda_install "$toolchain/postgres" "postgresql=$POSTGRES_VERSION" ||
    fail "Put PostgreSQL 14 or later on PATH: it is not there, and $(why_not_conda)."
  use_postgres "$toolchain/postgres/bin"
}

use_postgres() {
  use_tool initdb "$1/initdb"
  use_tool postgres "$1/postgres"
}
