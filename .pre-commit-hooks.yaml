- id: advisorlint
  name: advisorlint
  description: Check the files that define AI advisors
  language: python
  entry: advisorlint check
  # A change to one file, or its removal, can put a finding in another.
  pass_filenames: false
  always_run: true
