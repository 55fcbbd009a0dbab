# shellcheck shell=bash disable=SC2154
# etcd, kube-apiserver and kubectl, which come as a set so that their versions fit each other.

kubernetes_is_ready() {
  has_tools etcd kube-apiserver kubectl
}

kubernetes_prepare() {
  local name folder=
  if ! kubernetes_is_on_path; then
    if ! is_installed "$toolchain/envtest" "$ENVTEST_VERSION" &&
      conda_install "$toolchain/kubernetes" \
        "kubernetes-server=$KUBERNETES_VERSION" "kubernetes-client=$KUBERNETES_VERSION" "etcd=$ETCD_VERSION"; then
      folder=$toolchain/kubernetes/bin
    else
      install_envtest "$toolchain/envtest"
      folder=$toolchain/envtest/controller-tools/envtest
    fi
  fi
  for name in etcd kube-apiserver kubectl; do
    if [ -n "$folder" ]; then
      use_tool "$name" "$folder/$name"
    else
      use_tool "$name" "$(on_path "$name")"
    fi
  done
}

kubernetes_is_on_path() {
  reports "$KUBE_APISERVER_SUITABLE" "$(on_path kube-apiserver)" --version &&
    reports "$ETCD_SUITABLE" "$(on_path etcd)" --version &&
    reports "$KUBECTL_SUITABLE" "$(on_path kubectl)" version --client
}

envtest_platform() {
  local system machine
  system=$(uname -s | tr '[:upper:]' '[:lower:]')
  case $(uname -m) in
    x86_64) machine=amd64 ;;
    aarch64) machine=arm64 ;;
    *) machine=$(uname -m) ;;
  esac
  printf '%s-%s' "$system" "$machine"
}

sha512_of() {
  if type -P sha512sum >/dev/null; then sha512sum; else shasum -a 512; fi <"$1" | cut -d ' ' -f 1
}

# ENVTEST_MIRROR names another place that has the same files.
install_envtest() {
  local folder=$1 archive expected url
  if is_installed "$folder" "$ENVTEST_VERSION"; then
    return
  fi
  archive=envtest-v$ENVTEST_VERSION-$(envtest_platform).tar.gz
  expected=$(grep -F " $archive" "$lib/envtest.sha512") ||
    fail "Put etcd, kube-apiserver and kubectl 1.34 on PATH: there is no bundle of them for $(envtest_platform)."
  url=${ENVTEST_MIRROR:-https://github.com/kubernetes-sigs/controller-tools/releases/download/envtest-v$ENVTEST_VERSION}/$archive

  say "Downloading etcd, kube-apiserver and kubectl $ENVTEST_VERSION"
  rm -rf "$folder"
  mkdir -p "$folder"
  quietly "Put etcd, kube-apiserver and kubectl 1.34 on PATH, or install micromamba: $url could not be downloaded" \
    curl --fail --location --silent --show-error --retry 2 --connect-timeout 20 --output "$folder/$archive" "$url"
  if [ "$(sha512_of "$folder/$archive")" != "${expected%% *}" ]; then
    rm -rf "$folder"
    fail "$url does not have the checksum in scripts/lib/envtest.sha512, so it was not installed."
  fi
  quietly "$archive could not be unpacked" tar -xzf "$folder/$archive" -C "$folder"
  rm "$folder/$archive"
  mark_installed "$folder" "$ENVTEST_VERSION"
}
