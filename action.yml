name: advisorlint
description: Check the files that define AI advisors, and annotate the pull request
inputs:
  paths:
    description: Files or folders, one on each line
    default: .
  since:
    description: Report only the findings that the merge base with this git revision did not have
    default: ""
  args:
    description: Further flags for `advisorlint check`, with spaces between them
    default: ""
runs:
  using: composite
  steps:
    - id: python
      uses: actions/setup-python@v6
      with:
        python-version: "3.13"
        update-environment: false
    - shell: bash
      env:
        PYTHON: ${{ steps.python.outputs.python-path }}
        PATHS: ${{ inputs.paths }}
        SINCE: ${{ inputs.since }}
        ARGS: ${{ inputs.args }}
      run: |
        "$PYTHON" -m venv "$RUNNER_TEMP/advisorlint"
        bin="$RUNNER_TEMP/advisorlint/bin"
        "$bin/pip" install --quiet --disable-pip-version-check "$GITHUB_ACTION_PATH"
        set -f
        IFS=$'\n' && paths=($PATHS) && unset IFS
        "$bin/advisorlint" check --format github ${SINCE:+"--since=$SINCE"} $ARGS -- "${paths[@]}"
