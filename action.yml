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
        # This Python looks for its library where it was built, and a container mounts it somewhere else.
        if [ "$RUNNER_OS" = Linux ]; then
          export LD_LIBRARY_PATH="${PYTHON%/bin/*}/lib${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}"
        fi
        "$PYTHON" -m venv "$RUNNER_TEMP/advisorlint"
        if [ "$RUNNER_OS" = Windows ]; then
          bin="$RUNNER_TEMP/advisorlint/Scripts"
        else
          bin="$RUNNER_TEMP/advisorlint/bin"
        fi
        "$bin/pip" install --quiet --disable-pip-version-check "$GITHUB_ACTION_PATH"
        set -f
        IFS=$'\n' && paths=($PATHS) && unset IFS
        "$bin/advisorlint" check --format github ${SINCE:+"--since=$SINCE"} $ARGS -- "${paths[@]}"
