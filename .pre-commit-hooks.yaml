- id: advisorlint
  name: advisorlint
  description: Check the files that define AI advisors
  language: python
  entry: advisorlint check --git-tracked --allow-empty
  # A change to one file, or its removal, can put a finding in another.
  pass_filenames: false
  always_run: true
  stages: [pre-commit, pre-merge-commit, pre-push, manual]
  minimum_pre_commit_version: "3.2.0"
