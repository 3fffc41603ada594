import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        owner = self.server.owner
        self.send(200 if owner else 503, {"data": [{"id": "tiny", "owned_by": owner}]})

    def do_POST(self):
        server = self.server
        server.requests.append(json.loads(self.rfile.read(int(self.headers["Content-Length"]))))
        server.authorization = self.headers["Authorization"]
        turn = server.script[min(len(server.requests), len(server.script)) - 1]
        if turn is None:
            server.closing.wait(30)
        else:
            self.send(*turn)

    def send(self, status, body):
        data = body if isinstance(body, bytes) else json.dumps(body).encode()
        self.send_response(status)
        self.send_header("Content-Type", "application/json")
        self.send_header("Content-Length", str(len(data)))
        self.send_header("retry-after-ms", "1")
        self.end_headers()
        self.wfile.write(data)

    def log_message(self, *args):
        pass


@pytest.fixture
def server(monkeypatch):
    """A mock on loopback that plays its `script` of (status, body), where None is a stall."""
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as mock:
        mock.requests, mock.script, mock.owner = [], [], "library"
        mock.closing, mock.key = threading.Event(), "made-up-secret-0123456789"
        mock.url = f"http://127.0.0.1:{mock.server_port}/v1"
        monkeypatch.setenv("OPENAI_BASE_URL", mock.url)
        monkeypatch.setenv("OPENAI_API_KEY", mock.key)
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        threading.Thread(target=mock.serve_forever, args=(0.01,), daemon=True).start()
        yield mock
        mock.closing.set()
        mock.shutdown()
