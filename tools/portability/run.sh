#!/usr/bin/env bash
# `./dev portability [NAME] [CTEST FLAGS]`. Each NAME has a folder that lasts between runs, with a
# copy of the checkout in which only the files that differ are replaced. So a run is incremental
# even when the last one was of another checkout.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/../.."
# shellcheck source=tools/dev/system.sh
source tools/dev/system.sh

readonly STORE=${SORTIE_PORTABILITY_DIR:-${XDG_CACHE_HOME:-$HOME/.cache}/sortie/portability}
readonly NAMES=(debian-12 debian-13 conda no-unity)

# copy_checkout FOLDER: without the files' times, which would decide what Ninja builds again.
copy_checkout() {
  mkdir -p "$1"
  rsync --recursive --links --perms --checksum --delete --exclude=/.git --exclude-from=.gitignore \
    ./ "$1/sortie/"
}

# debian VERSION SUITE [CTEST FLAGS]: `./dev demo` and `./dev test`, as on a new machine.
debian() {
  local folder=$STORE/debian-$1 mirror
  need mmdebstrap rsync
  copy_checkout "$folder"
  if [[ ! -d $folder/root ]]; then
    as_root apt-get update -qq
    # shellcheck disable=SC2016 # The field is apt's.
    mirror=$(apt-get indextargets --format '$(REPO_URI)' 'Label: Debian' | sed -n 1p)
    [[ -n $mirror ]] || FAULTS+=("a Debian mirror among apt's sources, to make a chroot from")
    stop_at_faults
    as_root rm -rf --one-file-system "$folder/root.part"
    as_root unshare --mount mmdebstrap --variant=apt "$2" "$folder/root.part" "$mirror"
    as_root mv "$folder/root.part" "$folder/root"
  fi
  as_root unshare --mount tools/portability/in_root.sh "$folder" \
    sh -ec './dev test "$@"; ./dev demo' sh "${@:3}"
}

# conda [CTEST FLAGS]: this system's compiler and other libraries, under conda-forge's.
conda() {
  local folder=$STORE/conda
  local prefix=$folder/env
  [[ -d $prefix ]] || command -v micromamba >/dev/null ||
    FAULTS+=("micromamba on PATH, to install conda-forge's gRPC, Protobuf and Embree")
  check_toolchain
  need "${BUILD_PACKAGES[@]}" "${TEST_PACKAGES[@]}" rsync
  copy_checkout "$folder"
  # Embree brings its own TBB, which the server must share. gRPC's pkg-config file names zlib's.
  [[ -d $prefix ]] || micromamba create --yes --quiet --prefix "$prefix" \
    --override-channels --channel conda-forge libgrpc libprotobuf embree tbb-devel zlib

  export CMAKE_PREFIX_PATH=$prefix PKG_CONFIG_PATH=$prefix/lib/pkgconfig
  # They need conda-forge's C++ library, which is newer than the compiler's.
  export LDFLAGS="-L$prefix/lib -Wl,-rpath,$prefix/lib"
  cd "$folder/sortie"
  # That test wants a Debian package that depends on Debian's Embree, and gRPC's static archives.
  ./dev test --exclude-regex '^Adoption\.Install$' "$@"
}

# Finds the includes that a source borrows from another in its folder. It runs no tests.
no_unity() {
  check_toolchain
  need "${BUILD_PACKAGES[@]}" "${TEST_PACKAGES[@]}" rsync
  copy_checkout "$STORE/no-unity"
  cd "$STORE/no-unity/sortie"
  cmake --preset no-unity --log-level=WARNING >/dev/null
  cmake --build --preset no-unity --parallel "$(nproc)" -- -k 0
}

# Each in a process of its own, so that one's failure does not stop the rest.
run_all() {
  local name here results=() status=0
  # shellcheck source=/dev/null
  here=$(source /etc/os-release && echo "$ID-${VERSION_ID:-}")
  for name in "${NAMES[@]}"; do
    if [[ $name == "$here" ]]; then
      results+=("$name: left to ./dev test, since it is this system")
    elif tools/portability/run.sh "$name" "$@"; then
      results+=("$name: passed")
    else
      results+=("$name: FAILED")
      status=1
    fi
  done
  printf '%s\n' "${results[@]}"
  return "$status"
}

case ${1:-} in
  debian-12) debian 12 bookworm "${@:2}" ;;
  debian-13) debian 13 trixie "${@:2}" ;;
  conda) conda "${@:2}" ;;
  no-unity) no_unity ;;
  "" | -*) run_all "$@" ;;
  *)
    echo "usage: ./dev portability [NAME] [CTEST FLAGS], where NAME is one of: ${NAMES[*]}" >&2
    exit 2
    ;;
esac
