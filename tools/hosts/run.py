"""Asks the hosts about every input, and writes their verdicts to record.json. `make hosts` runs it.

An input keeps its verdicts while its files and its hosts' versions stay the same. To ask again, delete the record.
"""

import json
import os
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

from hosts.asking import HOSTS, hosts_of
from hosts.inputs import Input, all_inputs
from hosts.sandbox import installed

RECORD = Path(__file__).with_name("record.json")
_AT_ONCE = 2 * (os.cpu_count() or 1)  # Some hosts spend seconds waiting for the network that they lack.


def main() -> None:
    versions = {host: json.loads(installed(f"{host}/package.json").read_text("utf-8"))["version"] for host in HOSTS}
    entries = _still_valid(versions)
    new_inputs = [given for given in all_inputs() if given.digest not in entries]
    with ThreadPoolExecutor(_AT_ONCE) as pool:
        for given, entry in zip(new_inputs, pool.map(_ask, new_inputs), strict=True):
            entries[given.digest] = entry
            _write(versions, entries)  # A full run takes a while, so one that is stopped keeps what it has.
            print(f"\r{len(entries):,} of {len(all_inputs()):,}", end="", file=sys.stderr)
    _write(versions, entries)
    refused = sum(1 for entry in entries.values() if entry["refused"])
    print(f"\nA host refused, skipped or partly lost {refused:,} of {len(entries):,} inputs.", file=sys.stderr)


def _ask(given: Input) -> dict[str, Any]:
    answers = {host: HOSTS[host](given) for host in hosts_of(given.format)}
    return {"name": given.name, "refused": {host: said for host, said in answers.items() if said}}


def _still_valid(versions: dict[str, str]) -> dict[str, Any]:
    """The recorded entries of the present inputs, unless one of their hosts has another version now."""
    record = json.loads(RECORD.read_text("utf-8")) if RECORD.exists() else {"versions": {}, "inputs": {}}
    return {
        given.digest: record["inputs"][given.digest] | {"name": given.name}
        for given in all_inputs()
        if given.digest in record["inputs"]
        and all(record["versions"].get(host) == versions[host] for host in hosts_of(given.format))
    }


def _write(versions: dict[str, str], entries: dict[str, Any]) -> None:
    """One line for each input, so that a diff shows which verdicts have changed."""
    digests = [given.digest for given in all_inputs() if given.digest in entries]
    lines = ",\n".join(f'  "{digest}": {json.dumps(entries[digest])}' for digest in digests)
    RECORD.write_text(f'{{"versions": {json.dumps(versions)},\n "inputs": {{\n{lines}\n}}}}\n', "utf-8", newline="\n")


if __name__ == "__main__":
    main()
