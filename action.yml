name: Mutiny
description: Mutation testing for GDScript. Shows the changes to your code that no test notices.
branding:
  icon: anchor
  color: red

inputs:
  godot-version:
    description: The Godot to set up, such as 4.6.3. Leave it out when $GODOT or the PATH has one.
  project:
    description: The folder that holds project.godot.
    default: .
  paths:
    description: Scripts and folders to mutate, relative to the project, with spaces between or one to a line.
  runner:
    description: gut, gdunit4, plain or command. The default is what the project has.
  since:
    description: Judge only the lines that changed since this git ref. Check out with fetch-depth 0.
  min-score:
    description: Fail when the score, in percent, is lower.
  max-survivors:
    description: Fail when more mutants are undetected, not counting those that are accepted.
  shard:
    description: Judge only part K/N, with K from 1.
  merge:
    description: Run nothing, and join the shards' reports that are in this folder.

outputs:
  score:
    description: The score in percent, such as 82.5. Empty when no mutant counts.
    value: ${{ steps.mutiny.outputs.score }}
  reports:
    description: The folder that holds the reports.
    value: ${{ steps.mutiny.outputs.reports }}

runs:
  using: composite
  steps:
    - if: inputs.godot-version != ''
      uses: chickensoft-games/setup-godot@v2
      with:
        version: ${{ inputs.godot-version }}
        use-dotnet: false
        include-templates: false

    - if: inputs.merge == ''
      id: saved
      uses: actions/cache/restore@v4
      with:
        path: ${{ inputs.project }}/.godot/mutiny/results.jsonl
        key: mutiny-${{ runner.os }}-${{ inputs.project }}-${{ inputs.shard }}-${{ github.run_id }}-${{ github.run_attempt }}
        restore-keys: mutiny-${{ runner.os }}-${{ inputs.project }}-${{ inputs.shard }}-

    - id: mutiny
      shell: bash
      run: bash "$GITHUB_ACTION_PATH/action/run.sh"
      env:
        INPUT_PROJECT: ${{ inputs.project }}
        INPUT_PATHS: ${{ inputs.paths }}
        INPUT_RUNNER: ${{ inputs.runner }}
        INPUT_SINCE: ${{ inputs.since }}
        INPUT_MIN_SCORE: ${{ inputs.min-score }}
        INPUT_MAX_SURVIVORS: ${{ inputs.max-survivors }}
        INPUT_SHARD: ${{ inputs.shard }}
        INPUT_MERGE: ${{ inputs.merge }}
        MUTINY_REPOSITORY: ${{ github.action_repository }}
        GH_TOKEN: ${{ github.token }}

    # Also after a failed gate or a time limit, so that the next attempt resumes.
    - if: always() && steps.saved.outcome == 'success'
      uses: actions/cache/save@v4
      with:
        path: ${{ inputs.project }}/.godot/mutiny/results.jsonl
        key: ${{ steps.saved.outputs.cache-primary-key }}
