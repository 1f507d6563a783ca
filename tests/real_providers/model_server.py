"""A scripted model on loopback, which records what it is asked."""

import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import urlsplit

from mcp_server import respond
from model_apis import APIS, Answer, Refusal

GREETING = "Hello from the model."


class ModelServer(ThreadingHTTPServer):
    """Answers the agent's calls from a script, and keeps them in `requests`.

    It is also a remote MCP server, at `/mcp`.
    """

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.requests = []
        self.errands = 0
        self._script = [Answer(GREETING)]
        self._lock = threading.Lock()
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()

    def will(self, *replies):
        """Reply in this order; the last reply repeats. A reply may be a function of the request."""
        self._script = list(replies)

    def reply_to(self, request):
        with self._lock:
            # A call without tools is a CLI's own errand, such as a title or a summary of the session.
            if not request.tools:
                self.errands += 1
                return Answer("A title")
            self.requests.append(request)
            reply = self._script.pop(0) if len(self._script) > 1 else self._script[0]
        return reply(request) if callable(reply) else reply

    def stop(self):
        self.shutdown()
        self.server_close()


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        path = urlsplit(self.path).path
        body = self.rfile.read(int(self.headers["Content-Length"]))
        if path == "/mcp":
            self._serve_mcp(json.loads(body))
            return
        api = next((api for api in APIS if path.endswith(api.endpoint)), None)
        if api is None:
            self.send_error(404)
            return
        request = api.read(path, json.loads(body))
        reply = self.server.reply_to(request)
        if isinstance(reply, Refusal):
            self._send(reply.status, "application/json", json.dumps(api.error(reply)))
        else:
            self._send(200, "text/event-stream", api.stream(request, reply))

    def do_GET(self):
        self.send_error(405)

    def _serve_mcp(self, message):
        response = respond(message, "remote_token", self.headers["X-Token"])
        if response is None:
            self._send(202, "application/json", "")
        else:
            self._send(200, "application/json", json.dumps(response))

    def _send(self, status, content_type, text):
        content = text.encode()
        self.send_response(status)
        self.send_header("Content-Type", content_type)
        self.send_header("Content-Length", str(len(content)))
        if status >= 400:
            # OpenCode's retries cannot be turned off, only hurried.
            self.send_header("Retry-After-Ms", "1")
        self.end_headers()
        self.wfile.write(content)

    def log_message(self, *_):
        pass
