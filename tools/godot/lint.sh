#!/usr/bin/env bash
# Checks the GDScript: its layout, and all that Godot's analyser warns of, as errors.
# Neither Debian nor conda-forge has gdtoolkit, whose gdlint and gdformat are the usual tools.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/../.."

# Off by default, and so are the casts, inferred types and unused results that are left allowed.
readonly STRICT=(untyped_declaration unsafe_property_access unsafe_method_access
  unsafe_call_argument)
readonly USUAL=(unassigned_variable unassigned_variable_op_assign unused_variable
  unused_local_constant unused_parameter shadowed_variable shadowed_variable_base_class
  shadowed_global_identifier unreachable_code unreachable_pattern standalone_expression
  standalone_ternary unsafe_void_return static_called_on_instance missing_tool
  redundant_static_unload redundant_await assert_always_true assert_always_false integer_division
  narrowing_conversion int_as_enum_without_cast int_as_enum_without_match
  enum_variable_without_default empty_file deprecated_keyword confusable_identifier
  confusable_local_declaration confusable_local_usage confusable_capture_reassignment)

check_layout() {
  local file status=0
  while read -r file; do
    expand --tabs=4 "$file" | LC_ALL=C.UTF-8 grep --line-number --label="$file" --with-filename \
      --extended-regexp '^.{101}| $' && status=1
    grep --line-number --with-filename --extended-regexp $'^\t* ' "$file" && status=1
  done < <(find client_sdk/godot tests/godot tools/godot -name '*.gd')
  [[ $status == 0 ]] || echo "Indent with tabs, end with no space, and keep to 100 columns." >&2
  return "$status"
}

analyse() (
  godot=$(tools/godot/fetch.sh)
  scratch=$(mktemp -d)
  trap 'rm -rf "$scratch"' EXIT
  export XDG_CONFIG_HOME=$scratch/home XDG_DATA_HOME=$scratch/home XDG_CACHE_HOME=$scratch/home
  project=$scratch/project
  cp -r client_sdk/godot "$project"
  cp -r tests/godot/scripts "$project/tests"
  cp tools/godot/analyse.gd "$project"
  "$godot" --headless --path "$project" --import >"$scratch/log" 2>&1
  {
    echo '[debug]'
    echo 'gdscript/warnings/exclude_addons=false'
    echo 'gdscript/warnings/directory_rules={}'
    printf 'gdscript/warnings/%s=2\n' "${STRICT[@]}" "${USUAL[@]}"
  } >"$project/override.cfg"
  "$godot" --headless --no-header --path "$project" --script analyse.gd 2>&1 | tee -a "$scratch/log"
  ! grep ERROR "$scratch/log" >&2
)

status=0
check_layout || status=1
analyse || status=1
exit "$status"
