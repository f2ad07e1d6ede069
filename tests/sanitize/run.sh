#!/usr/bin/env bash
# `./dev sanitize`, once the packages and the ordinary programs are there.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/../.."
export SORTIE_JSBSIM=${SORTIE_JSBSIM:-$PWD/build/bin/JSBSim}
export UBSAN_OPTIONS=print_stacktrace=1
export LSAN_OPTIONS=suppressions=$PWD/tests/sanitize/leaks.txt:print_suppressions=0

# build PRESET TARGET...
build() {
  cmake --preset "$1" --log-level=WARNING >/dev/null
  cmake --build --preset "$1" --parallel "$(nproc)" --target "${@:2}" >&2
}

# record FOLDER SECONDS MISSION_SECONDS: a flight of each kind.
record() {
  local folder=$1 seconds=$2 mission_seconds=$3
  mkdir -p "$folder"
  fly() { build/bin/sortie-arena "${@:2}" --record "$folder/$1.sortie" >/dev/null; }
  fly hover battle --ships 4 --seconds "$seconds"
  fly planar battle --ships 2 --vehicle planar --axes unity --seconds "$seconds"
  fly fighters battle --ships 4 --vehicle fighter --axes unreal --seconds "$seconds"
  fly rotors battle --ships 2 --vehicle helicopter --seconds "$seconds"
  fly whiskers duel --senses whiskers --seconds "$seconds"
  fly mission mission examples/convoy_strike.json --seconds "$mission_seconds"
}

address() {
  build address all
  # These hold the server to a time or to a size in memory, which the sanitizers multiply.
  local left_out='(Overload|Isolation)\.|Limits\.Memory|LeaveNothingBehind|GrowsNoQueue|TakesNoMoreMemory'
  # These build programs of their own, without the sanitizers.
  left_out+='|^(Adoption|Browser|Godot|Unity)\.'
  ctest --preset address --parallel "$(nproc)" --exclude-regex "$left_out" "$@"
}

thread() {
  build thread plain_threads
  record build-thread/flights 20 400
  # In a large world the passes over all ships are shared out too.
  build/bin/sortie-load --pilots 400 --lockstep --warm-up-s 0 --seconds 3 \
    --record build-thread/flights/crowd.sortie >/dev/null
  TSAN_OPTIONS=halt_on_error=1 build-thread/tests/plain_threads build-thread/flights/*.sortie
}

fuzz() {
  build address fuzz
  local folder=build-address/fuzzing file
  record "$folder/flights" 0.3 0.3
  mkdir -p "$folder/corpus"
  for file in "$folder"/flights/*.sortie; do
    tail --bytes=+13 "$file" | zstd --decompress >"$folder/corpus/$(basename "$file" .sortie)"
  done
  build-address/tests/fuzz "$folder/corpus" -max_total_time="${1:-600}" -max_len=400000 \
    -timeout=60 -rss_limit_mb=4000 -artifact_prefix="$folder/" -print_final_stats=1 "${@:2}"
}

case ${1:-all} in
  address | thread | fuzz) "$@" ;;
  all)
    for kind in thread fuzz address; do "$kind"; done
    ;;
  *)
    echo "usage: ./dev sanitize [thread | fuzz [SECONDS] | address [CTEST FLAGS]]" >&2
    exit 2
    ;;
esac
