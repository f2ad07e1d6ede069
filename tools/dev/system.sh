# shellcheck shell=bash
# Checks that this system can have what a command needs, and only then installs it.

# shellcheck source=tools/dev/packages.sh
source tools/dev/packages.sh

# What the command needs and cannot have, a sentence each.
FAULTS=()
# The packages of the tools that are not on PATH.
TOOL_PACKAGES=()

# at_least VERSION LEAST: Debian's epoch, as in 1:1.10.0, says nothing of the library's version.
at_least() { printf '%s\n' "$2" "${1#*:}" | sort --version-sort --check=quiet; }

check_cmake() {
  if ! command -v cmake >/dev/null; then
    TOOL_PACKAGES+=("cmake>=$LEAST_CMAKE")
    return
  fi
  local version
  read -r _ _ version <<<"$(cmake --version)"
  at_least "$version" "$LEAST_CMAKE" ||
    FAULTS+=("CMake $LEAST_CMAKE or later: $(command -v cmake) is $version")
}

check_compiler() {
  local compiler name=GCC least=$LEAST_GCC version
  read -ra compiler <<<"${CXX:-c++}"
  if ! command -v "${compiler[0]}" >/dev/null; then
    [[ -z ${CXX:-} ]] || FAULTS+=("the compiler that CXX names: there is no $CXX")
    TOOL_PACKAGES+=("g++>=$LEAST_GCC")
    return
  fi
  [[ $("${compiler[@]}" --version) != *clang* ]] || name=Clang least=$LEAST_CLANG
  version=$("${compiler[@]}" -dumpversion)
  at_least "$version" "$least" ||
    FAULTS+=("$name $least or later: ${compiler[*]} is $version; set CXX to another compiler")
}

# Makes the next `need` include CMake and a compiler. Those on PATH count, wherever they are from.
check_toolchain() {
  check_cmake
  check_compiler
}

note_untested_system() (
  # shellcheck source=/dev/null
  source "${SORTIE_OS_RELEASE:-/etc/os-release}" 2>/dev/null || true
  for system in "${TESTED_SYSTEMS[@]}"; do
    [[ $system != "${ID:-} ${VERSION_ID:-}" ]] || return 0
  done
  echo "Sortie is tested on Debian 12 and 13, and this is ${PRETTY_NAME:-$(uname)}." >&2
)

stop_at_faults() {
  ((${#FAULTS[@]})) || return 0
  echo "Nothing was installed, because this system lacks:" >&2
  printf '  %s\n' "${FAULTS[@]}" >&2
  echo "See docs/building.md." >&2
  exit 1
}

# suits VERSION PACKAGE[>=LEAST]
suits() { [[ -n $1 ]] && { [[ $2 != *'>='* ]] || at_least "$1" "${2#*>=}"; }; }

installed_version() {
  dpkg-query -W -f='${db:Status-Status} ${Version}\n' "$1" 2>/dev/null |
    sed -n '/^installed /{s///p;q}'
}

offered_version() {
  LC_ALL=C apt-cache -o APT::Cmd::Pattern-Only=true policy "$1" |
    sed -n 's/^ *Candidate: \([0-9]\)/\1/p'
}

# check_offered PACKAGE[>=LEAST]...
check_offered() {
  local package version
  for package in "$@"; do
    version=$(offered_version "${package%>=*}")
    suits "$version" "$package" || FAULTS+=("${package/>=/ >= }: apt offers ${version:-none}")
  done
}

as_root() {
  if (($(id -u) == 0)); then "$@"; else sudo "$@"; fi
}

# Debian starts nginx as it installs it, with a site on port 80 of every interface, unless a file has
# that site's place. The tests need only the program.
keep_nginx_from_listening() {
  local site=${SORTIE_NGINX_SITE:-/etc/nginx/sites-enabled/default}
  [[ -e $site ]] || as_root install -D -m 644 /dev/stdin "$site" <<'TEXT'
# Sortie's ./dev put this here, so that nginx listens nowhere. For Debian's default site, replace it
# with a link to ../sites-available/default.
TEXT
}

# need PACKAGE[>=LEAST]...: installs all that are missing, or else none. Call it once per command.
need() {
  note_untested_system
  local package wanted=("${TOOL_PACKAGES[@]}" "$@") missing=()
  if ! command -v apt-get >/dev/null; then
    FAULTS+=("${TOOL_PACKAGES[@]/>=/ >= }")
    echo "There is no apt here, so nothing is installed. Sortie needs the likes of: $*" >&2
    stop_at_faults
    return
  fi
  for package in "${wanted[@]}"; do
    suits "$(installed_version "${package%>=*}")" "$package" || missing+=("$package")
  done
  if ((${#missing[@]} == 0)); then
    stop_at_faults
    return
  fi

  local names=("${missing[@]%>=*}")
  if (($(id -u) != 0)) && ! command -v sudo >/dev/null; then
    FAULTS+=("packages, and sudo to install them. As root, run: apt-get install ${names[*]}")
    stop_at_faults
  fi
  echo "Looking up: ${names[*]}" >&2
  as_root apt-get update -qq >&2
  check_offered "${missing[@]}"
  stop_at_faults
  echo "Installing them." >&2
  [[ " ${names[*]} " != *" nginx "* ]] || keep_nginx_from_listening
  as_root env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y -qq --no-install-recommends "${names[@]}" >&2
}
