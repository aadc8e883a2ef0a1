#!/usr/bin/env bash
# The GitHub Action's script. Each input arrives as a variable, INPUT_NAME, and is only ever data.
set -euo pipefail

project=${INPUT_PROJECT:-.}
reports=$RUNNER_TEMP/mutiny
case $OSTYPE in
  darwin*) system=macos ;;
  msys* | cygwin*) system=windows ;;
  *) system=linux ;;
esac

# The project's own copy, so that CI and the editor agree; or else the release of this Action's version.
addon=$project/addons/mutiny
libraries=("$addon/bin/$system"-*/*)
if [[ ! -f ${libraries[0]} ]]; then
  version=$(sed -n 's/^version="\(.*\)".*/\1/p' "$(dirname "$0")/../addons/mutiny/plugin.cfg")
  release=$RUNNER_TEMP/mutiny-release
  gh release download "v$version" --repo "$MUTINY_REPOSITORY" --pattern "mutiny-$version.zip" --dir "$release" --clobber
  unzip -q -o "$release/mutiny-$version.zip" -d "$release"
  addon=$release/addons/mutiny
fi
# The tests are the pull request's code, and have no use for it.
unset GH_TOKEN

options=("--project=$project")
option() {
  if [[ -n $2 ]]; then options+=("--$1=$2"); fi
}
option min-score "${INPUT_MIN_SCORE:-}"
option max-survivors "${INPUT_MAX_SURVIVORS:-}"

words=()
json=report.json
if [[ -n ${INPUT_MERGE:-} ]]; then
  command=merge
  while IFS= read -r -d '' part; do words+=("$part"); done < <(find -- "$INPUT_MERGE" -name 'shard-*.json' -print0)
else
  command=run
  option runner "${INPUT_RUNNER:-}"
  option since "${INPUT_SINCE:-}"
  option shard "${INPUT_SHARD:-}"
  if [[ ${INPUT_SHARD:-} =~ ^([0-9]+)/([0-9]+)$ ]]; then json=shard-${BASH_REMATCH[1]}-of-${BASH_REMATCH[2]}.json; fi
  # One path to a line, or on a single line with spaces between.
  if [[ ${INPUT_PATHS:-} == *$'\n'* ]]; then separators=$'\r\n'; else separators=$' \t\n'; fi
  IFS=$separators read -r -d '' -a words <<<"${INPUT_PATHS:-}" || true
fi

rm -rf -- "$reports"
option json "$reports/$json"
option html "$reports/report.html"
option markdown "$reports/report.md"
option lcov "$reports/report.lcov"
option sarif "$reports/report.sarif"

# Godot is started directly: on Windows the launcher is a batch file, which would read its arguments as code.
addon=$(cd -- "$addon" && pwd)
export PWD
status=0
"${GODOT:-godot}" --headless --quiet --log-file "$RUNNER_TEMP/mutiny-godot.log" --path "$addon/launcher/blank" \
  -s "$addon/cli.gd" -- "$command" "${options[@]}" -- ${words[@]+"${words[@]}"} || status=$?

if [[ -f $reports/report.md ]]; then
  cat -- "$reports/report.md" >>"$GITHUB_STEP_SUMMARY"
  {
    echo "score=$(sed -n '2s/^## Mutation score: \([0-9.]*\)%$/\1/p' "$reports/report.md")"
    echo "reports=$reports"
  } >>"$GITHUB_OUTPUT"
fi
exit "$status"
