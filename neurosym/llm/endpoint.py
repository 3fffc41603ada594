"""A model behind an OpenAI-compatible server. OpenAI's client does the waiting and retrying."""

from __future__ import annotations

import os
import threading
from typing import TYPE_CHECKING, Any
from urllib.parse import urlsplit

from neurosym.errors import LlmError, NeurosymError
from neurosym.llm.chat import Reply, Request, cut_at_stop
from neurosym.llm.settings import LlmSettings

if TYPE_CHECKING:
    import openai

_OPENAI = "https://api.openai.com/v1"
# Reasoning models reject some of these. All else in a request is essential.
_OPTIONAL = ("max_tokens", "temperature", "stop", "seed")
_FINISHES = {"length": "length", "content_filter": "refusal"}
_REMEDIES = {
    404: "check the model's name, and that the base URL ends in /v1",
    429: "lower the concurrency, or check your quota",
}


class Endpoint:
    def __init__(self, name: str, settings: LlmSettings) -> None:
        self._name, self._settings = name, settings
        self._url = settings.server_url or _OPENAI
        self._place = _without_credentials(self._url)
        self.identity = f"{name} at {self._place}"
        self._lock = threading.Lock()
        self._client: openai.OpenAI | None = None
        self._maker: str | None = None
        self._rejected: set[str] = set()

    def ask(self, request: Request) -> Reply:
        import openai

        client = self._connect()
        while True:
            options = self._options(request, client)
            try:
                return _read(client.chat.completions.create(**options), request)
            except openai.APIStatusError as error:
                if not self._give_up_option(error, options):
                    raise LlmError(self._describe(error)) from None
            except openai.APITimeoutError:
                seconds = self._settings.timeout
                raise LlmError(f"{self._place} timed out after {seconds:g} s") from None
            except openai.APIConnectionError:
                raise LlmError(f"cannot reach {self._place}; is the server running?") from None
            except (openai.OpenAIError, ValueError, TypeError, AttributeError, LookupError):
                raise LlmError(f"{self._place} did not send a chat completion in JSON") from None

    def _connect(self) -> openai.OpenAI:
        import openai

        with self._lock:
            if self._client is None:
                key = os.environ.get("OPENAI_API_KEY", "").strip()
                if not key and self._url == _OPENAI:
                    raise LlmError("set OPENAI_API_KEY, or OPENAI_BASE_URL for your own server")
                if not (key.isascii() and key.isprintable()):
                    raise LlmError("OPENAI_API_KEY holds characters that no key has; set it again")
                self._client = openai.OpenAI(
                    api_key=key or "none",  # The client wants one even if the server does not.
                    base_url=self._url,
                    timeout=self._settings.timeout,
                    max_retries=self._settings.retries,
                )
            return self._client

    def _options(self, request: Request, client: openai.OpenAI) -> dict[str, Any]:
        options: dict[str, Any] = {
            "model": self._name,
            "messages": list(request.messages),
            # Ollama knows the limit only by this older name.
            "max_tokens": request.max_tokens,
            "temperature": request.temperature,
            "stop": list(request.stop) or None,
            "seed": request.seed if request.temperature else None,
        }
        rejected = set(self._rejected)
        if "max_tokens" in rejected:
            options["max_completion_tokens"] = request.max_tokens
        if request.grammar and "extra_body" not in rejected:
            field = {"grammar": request.grammar}
            by_maker = {"llamacpp": field, "vllm": {"structured_outputs": field}}
            options["extra_body"] = by_maker.get(self._find_maker(client))
        return {k: v for k, v in options.items() if v is not None and k not in rejected}

    def _find_maker(self, client: openai.OpenAI) -> str:
        """vLLM and llama.cpp, which take a grammar, name themselves as their models' owner."""
        import openai

        with self._lock:
            if self._maker is None:
                try:
                    served = client.with_options(max_retries=0).models.list().data
                    self._maker = str(served[0].owned_by)
                except (openai.OpenAIError, ValueError, TypeError, AttributeError, LookupError):
                    self._maker = ""
            return self._maker

    def _give_up_option(self, error: openai.APIStatusError, options: dict[str, Any]) -> bool:
        if error.status_code not in (400, 422):
            return False
        if error.param in _OPTIONAL and str(error.code).startswith("unsupported"):
            option = str(error.param)
        elif "grammar" in error.message.lower() or "structured" in error.message.lower():
            option = "extra_body"
        else:
            return False
        self._rejected.add(option)
        return option in options

    def _describe(self, error: openai.APIStatusError) -> str:
        status = f"{self._place} answered {error.status_code}"
        if error.status_code in (401, 403):
            # Servers quote part of the key here, so their words are left out.
            return f"{status}: check OPENAI_API_KEY, and that it may use {self._name}"
        said = error.body.get("message", error.body) if isinstance(error.body, dict) else error.body
        remedy = _REMEDIES.get(error.status_code)
        return status + (f" ({remedy})" if remedy else "") + (f": {said}" if said else "")


def _without_credentials(url: str) -> str:
    try:
        parts = urlsplit(url)
        if parts.scheme in ("http", "https") and parts.hostname and parts.port != 0:
            return f"{parts.scheme}://{parts.netloc.rpartition('@')[2]}{parts.path.rstrip('/')}"
    except ValueError:
        pass
    raise NeurosymError("the LLM's base URL must be like http://localhost:11434/v1; correct it")


def _read(completion: Any, request: Request) -> Reply:
    choice = completion.choices[0]
    refusal = getattr(choice.message, "refusal", None)
    text = refusal or choice.message.content or ""
    if not isinstance(text, str):
        raise TypeError
    finish = "refusal" if refusal else _FINISHES.get(choice.finish_reason, "stop")
    counts = (
        getattr(completion.usage, f"{part}_tokens", None) for part in ("prompt", "completion")
    )
    sent, received = (count if isinstance(count, int) else None for count in counts)
    return Reply(cut_at_stop(text, request.stop), finish, sent, received)
