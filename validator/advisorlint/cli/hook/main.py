"""Answering a hook. It imports the engine only once there is a file to check."""

import json
import os
import sys
from contextlib import chdir, nullcontext

from advisorlint.base.errors import CheckError
from advisorlint.base.paths import FilePath
from advisorlint.cli import console
from advisorlint.cli.hook.payload import Payload, PayloadError, read_payload

# To a host, 2 sends standard error to the model. Any other status but 0 is only shown to the user.
_NOTHING_TO_SAY, _COULD_NOT_CHECK, _FEEDBACK = range(3)


def main(arguments: object = None) -> int:
    try:
        payload = read_payload(sys.stdin.buffer.read())
        feedback = _feedback(payload)
    except PayloadError as error:
        console.note(f"advisorlint hook: {error}; it expects the JSON of a coding agent's after-edit hook")
        return _COULD_NOT_CHECK
    except CheckError as error:
        console.print_error(error)
        return _COULD_NOT_CHECK
    if not feedback:
        return _NOTHING_TO_SAY
    if payload.wants_json:
        console.write(json.dumps({"additionalContext": feedback}) + "\n")
        return _NOTHING_TO_SAY
    console.write(feedback, sys.stderr)
    return _FEEDBACK


def _feedback(payload: Payload) -> str:
    if not payload.edited_paths:
        return ""
    from advisorlint.cli.hook.relevance import edits_to_check
    from advisorlint.disk.files import Files

    # Paths are taken, and are shown, from where the agent works.
    with chdir(payload.folder) if payload.folder and os.path.isdir(payload.folder) else nullcontext():
        files = Files()
        groups = edits_to_check([FilePath.from_argument(path) for path in payload.edited_paths], files)
        if not groups:
            return ""
        from advisorlint.cli.hook.findings import findings_after_edit
        from advisorlint.output.feedback import feedback_for_agent

        return feedback_for_agent(*findings_after_edit(groups, files))
