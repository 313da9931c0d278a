"""How the language server starts and ends."""

import json
import re
import subprocess
import sys

import pytest
from workbench import COMMAND, SEAT

from advisorlint.lsp.handlers import server as our_server

INITIALIZE = {"id": 1, "method": "initialize", "params": {"capabilities": {}}}
SHUTDOWN = {"id": 2, "method": "shutdown"}
EXIT = {"method": "exit"}
HOVER = {
    "id": 3,
    "method": "textDocument/hover",
    "params": {"textDocument": {"uri": "untitled:1"}, "position": {"line": 0, "character": 0}},
}
NOT_INITIALIZED = -32002
INVALID_REQUEST = -32600
METHOD_NOT_FOUND = -32601
INVALID_PARAMS = -32602
PARSE_ERROR = -32700


def framed(*messages):
    bodies = [json.dumps({"jsonrpc": "2.0", **message}) for message in messages]
    return "".join(f"Content-Length: {len(body)}\r\n\r\n{body}" for body in bodies)


def answers(output):
    bodies = re.split(r"Content-Length: \d+\s+(?:Content-Type: .*\s+)?", output)[1:]
    return [json.loads(body) for body in bodies]


def error_codes(output):
    return [answer.get("error", {}).get("code") for answer in answers(output)]


@pytest.mark.parametrize(
    ("messages", "status", "codes"),
    [
        ([HOVER, INITIALIZE, HOVER, SHUTDOWN, HOVER, EXIT], 0, [NOT_INITIALIZED, None, None, None, INVALID_REQUEST]),
        ([INITIALIZE, INITIALIZE, EXIT], 1, [None, INVALID_REQUEST]),
        ([INITIALIZE], 1, [None]),
    ],
)
def test_requests_and_the_exit_status_follow_the_specification(project, messages, status, codes):
    result = project.spawn("lsp", "--stdio", input=framed(*messages))
    assert (result.status, result.err, error_codes(result.out)) == (status, "", codes)


@pytest.mark.skipif(sys.platform == "win32", reason="the client's process is not watched there")
@pytest.mark.parametrize("is_flag", [True, False])
def test_the_server_ends_with_the_client_process(project, is_flag):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen([sys.executable, "-c", "import sys; sys.stdin.read()"], stdin=subprocess.PIPE) as client:
        flags = [f"--clientProcessId={client.pid}"] if is_flag else []
        params = {"capabilities": {}, "rootUri": project.root.as_uri(), "processId": None if is_flag else client.pid}
        with subprocess.Popen([*COMMAND, "lsp", *flags], **pipes) as server:
            server.stdin.write(framed({**INITIALIZE, "params": params}))
            server.stdin.flush()
            assert server.stdout.readline().startswith("Content-Length")
            client.communicate()
            assert (server.wait(timeout=60), server.stderr.read()) == (1, "")


def test_every_registered_message_is_handled_without_an_error(project):
    project.copy("council")
    document = {"uri": (project.root / SEAT).as_uri()}
    at_name = {"textDocument": document, "position": {"line": 1, "character": 8}}
    first_line = {"start": {"line": 0, "character": 0}, "end": {"line": 0, "character": 3}}
    text = project.read(SEAT).replace("mode: corpus", "mode: Corpus")
    folder = {"uri": project.root.as_uri(), "name": "project"}
    notifications = {
        "initialized": {},
        "$/setTrace": {"value": "off"},
        "$/cancelRequest": {"id": 1},
        "workspace/didChangeWorkspaceFolders": {"event": {"added": [folder], "removed": []}},
        "workspace/didChangeConfiguration": {"settings": None},
        "workspace/didChangeWatchedFiles": {"changes": [{**document, "type": 2}]},
        "textDocument/didOpen": {"textDocument": {**document, "languageId": "skill", "version": 1, "text": ""}},
        "textDocument/didChange": {"textDocument": {**document, "version": 2}, "contentChanges": [{"text": text}]},
        "textDocument/didSave": {"textDocument": document},
    }
    requests = {
        "textDocument/completion": at_name,
        "textDocument/hover": at_name,
        "textDocument/definition": at_name,
        "textDocument/references": {**at_name, "context": {"includeDeclaration": True}},
        "textDocument/prepareRename": at_name,
        "textDocument/rename": {**at_name, "newName": "pilot"},
        "textDocument/codeAction": {"textDocument": document, "range": first_line, "context": {"diagnostics": []}},
        "advisorlint/templates": {"uri": folder["uri"]},
    }
    messages = [
        INITIALIZE,
        *({"method": method, "params": params} for method, params in notifications.items()),
        *({"id": method, "method": method, "params": params} for method, params in requests.items()),
        {"method": "textDocument/didClose", "params": {"textDocument": document}},
    ]
    assert set(our_server.protocol.fm.features) <= {message["method"] for message in messages}

    result = project.spawn("lsp", input=framed(*messages, SHUTDOWN, EXIT))
    assert (result.status, result.err) == (0, "")
    sent = answers(result.out)
    assert [answer["id"] for answer in sent if "result" in answer] == [1, *requests, 2]
    assert {answer.get("method") for answer in sent if "result" not in answer} == {"textDocument/publishDiagnostics"}


def test_values_from_a_later_protocol_are_accepted(project):
    capabilities = {
        "general": {"positionEncodings": ["utf-7", "utf-16"]},
        "workspace": {"workspaceEdit": {"resourceOperations": ["copy"], "failureHandling": "retry"}},
        "textDocument": {
            "hover": {"contentFormat": ["html"]},
            "documentSymbol": {"symbolKind": {"valueSet": [1, 99]}},
            "completion": {"insertTextMode": 9, "completionItemKind": {"valueSet": [99]}},
        },
    }
    initialize = {**INITIALIZE, "params": {"capabilities": capabilities, "trace": "compact"}}
    result = project.spawn("lsp", input=framed(initialize, HOVER, SHUTDOWN, EXIT))
    assert (result.status, result.err, error_codes(result.out)) == (0, "", [None, None, None])


def test_every_request_is_answered_even_if_it_cannot_be_decoded(project):
    without_capabilities = {**INITIALIZE, "params": {}}
    without_position = {**HOVER, "params": {"textDocument": {"uri": "untitled:1"}}}
    unknown = {"id": 4, "method": "garden/water", "params": {}}
    messages = framed(without_capabilities, INITIALIZE, without_position, unknown, {"id": 5}, {**HOVER, "jsonrpc": 1})
    messages += "Content-Length: 2\r\n\r\n{]" + "Content-Length: 2\r\n\r\n[]" + framed(HOVER, SHUTDOWN, EXIT)
    result = project.spawn("lsp", input=messages)
    assert result.status == 0
    assert list(zip([answer["id"] for answer in answers(result.out)], error_codes(result.out), strict=True)) == [
        (1, INVALID_PARAMS),
        (1, None),
        (3, INVALID_PARAMS),
        (4, METHOD_NOT_FOUND),
        (5, INVALID_REQUEST),
        (3, INVALID_REQUEST),
        (None, PARSE_ERROR),
        (None, INVALID_REQUEST),
        (3, None),
        (2, None),
    ]


COUNT_FUTURES = """
import gc, sys
from concurrent.futures import Future
from advisorlint.cli import main
main(["lsp"])
print(sum(isinstance(thing, Future) for thing in gc.get_objects()), file=sys.stderr)
"""


def test_nothing_is_kept_for_each_edit(project):
    document = {"uri": (project.root / "notes.md").as_uri(), "version": 1}
    opening = {"method": "textDocument/didOpen", "params": {"textDocument": {**document, "languageId": "", "text": ""}}}
    edit = {"method": "textDocument/didChange", "params": {"textDocument": document, "contentChanges": [{"text": "a"}]}}
    messages = framed(INITIALIZE, opening, *[edit] * 200)
    done = subprocess.run([sys.executable, "-c", COUNT_FUTURES], input=messages, capture_output=True, encoding="utf-8")
    assert done.stdout.count("publishDiagnostics") > 200
    assert int(done.stderr) < 10
