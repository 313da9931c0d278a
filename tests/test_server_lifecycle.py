"""How the language server starts and ends."""

import json
import re
import subprocess
import sys

import pytest
from workbench import COMMAND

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


def framed(*messages):
    bodies = [json.dumps({"jsonrpc": "2.0", **message}) for message in messages]
    return "".join(f"Content-Length: {len(body)}\r\n\r\n{body}" for body in bodies)


def error_codes(output):
    bodies = re.split(r"Content-Length: \d+\s+Content-Type: .*\s+", output)[1:]
    return [json.loads(body).get("error", {}).get("code") for body in bodies]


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
