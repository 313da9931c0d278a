"""Writing and reading the baseline of a scratch project."""

import json

BASELINE = "baseline.json"


def write_baseline(project, *arguments):
    return project.check(*arguments, "--write-baseline", BASELINE)


def check_with_baseline(project):
    return project.check("--baseline", BASELINE)


def read_entries(project):
    return json.loads(project.read(BASELINE))["findings"]


def store_entries(project, *entries):
    project.write(BASELINE, json.dumps({"version": 1, "findings": entries}))


def entry_paths(project):
    return [entry["path"] for entry in read_entries(project)]
