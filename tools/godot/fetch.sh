#!/usr/bin/env bash
# Prints the path of a command that runs Godot 4: $GODOT if that is set, or else Debian sid's.
# Debian 12 and 13 have only Godot 3, so sid's is unpacked once into the user's cache folder, with
# the libraries that it needs. Nothing is installed, and the system's package lists stay as they are.
set -euo pipefail

readonly TREE=${XDG_CACHE_HOME:-$HOME/.cache}/sortie/godot
readonly FINISHED=$TREE/finished
readonly PACKAGES=(godot godot-template-release libgl1 libgl1-mesa-dri libxcursor1 libxi6
  libxinerama1 libxkbcommon0 libxrandr2 libxrender1 patchelf)

fail() {
  echo "$0: $*" >&2
  exit 1
}

debian_mirror() {
  # shellcheck disable=SC2016 # apt expands these.
  apt-get indextargets --no-release-info --format '$(RELEASE) $(REPO_URI)' |
    awk '$1 ~ /^(bookworm|trixie|forky|sid|stable|testing|unstable)$/ && !found++ { print $2 }'
}

unpack() (
  scratch=$(mktemp -d)
  trap 'rm -rf "$scratch"' EXIT
  mirror=$(debian_mirror)
  [[ -n $mirror ]] || fail "apt knows no Debian mirror; set GODOT to a Godot 4 program"
  mkdir -p "$scratch"/{lists/partial,cache/archives/partial,none}
  touch "$scratch/status"
  echo "deb [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $mirror sid main" \
    >"$scratch/sid.list"
  apt=(timeout 900 apt-get -qq -o "APT::Sandbox::User=$(id -un)" -o Acquire::Languages=none
    -o "Dir::Etc::SourceList=$scratch/sid.list" -o "Dir::Etc::SourceParts=$scratch/none"
    -o "Dir::State::Lists=$scratch/lists" -o "Dir::State::status=$scratch/status"
    -o "Dir::Cache=$scratch/cache" -o Debug::NoLocking=true)
  "${apt[@]}" update --error-on=any
  "${apt[@]}" install --download-only --no-install-recommends "${PACKAGES[@]}"
  for package in "$scratch"/cache/archives/*.deb; do dpkg-deb -x "$package" "$TREE"; done
)

# The programs need the tree's own C library. They are pointed at it, and not started through its
# loader, because the editor runs itself to play a game, and a game finds its data by its own path.
relink() {
  local lib loader
  lib=$TREE/usr/lib/$(uname -m)-linux-gnu
  loader=$(echo "$lib"/ld-linux-*.so.?)
  local patchelf=("$loader" --library-path "$lib" "$TREE/usr/bin/patchelf")
  "${patchelf[@]}" --set-interpreter "$loader" --force-rpath --set-rpath "$lib:$lib/pulseaudio" \
    "$TREE/usr/bin/godot" "$TREE/usr/bin/godot-template-release"
  # A library with a search path of its own would look among the system's.
  "${patchelf[@]}" --remove-rpath "$lib"/libpulse*.so.*.* "$lib"/libLLVM.so.*
}

fetch() {
  mkdir -p "$(dirname "$TREE")"
  # Tests that run side by side fetch it once between them.
  exec 9>"$TREE.lock"
  flock 9
  [[ ! -e $FINISHED ]] || return 0
  echo "Fetching Godot from Debian sid into $TREE (about 200 MB)." >&2
  rm -rf "$TREE"
  mkdir "$TREE"
  unpack >&2
  relink >&2
  touch "$FINISHED"
}

if [[ -n ${GODOT:-} ]]; then
  godot=$(command -v "$GODOT") || fail "GODOT is $GODOT, which is not a program"
else
  [[ -e $FINISHED ]] || fetch
  godot=$TREE/usr/bin/godot
fi
version=$("$godot" --headless --version | tail -n 1)
[[ $version == 4.* ]] || fail "$godot is version $version; the add-on needs Godot 4"
echo "Godot $version" >&2
realpath --no-symlinks "$godot"
