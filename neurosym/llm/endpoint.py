"""A model behind an OpenAI-compatible server. OpenAI's client does the waiting and retrying."""

from __future__ import annotations

import os
import re
import threading
from contextlib import suppress
from typing import TYPE_CHECKING, Any
from urllib.parse import urlsplit

from neurosym.errors import LlmError, NeurosymError
from neurosym.llm.chat import Reply, Request, cut_at_stop
from neurosym.llm.settings import LlmSettings

if TYPE_CHECKING:
    import openai

_OPENAI = "https://api.openai.com/v1"
# Reasoning models reject some of these. All else in a request is essential.
_OPTIONAL = ("max_tokens", "max_completion_tokens", "temperature", "seed")
_FINISHES = {"length": "length", "repetition": "repetition", "content_filter": "refusal"}
_BROKEN_OFF = ("abort", "error", "insufficient_system_resource")
_SECONDS_TO_LIST = 10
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
        self._maker = ""
        self._rejected: set[str] = set()

    def ask(self, request: Request) -> Reply:
        import openai

        client, rejected = self._connect(), set(self._rejected)
        while True:
            options = self._options(request, client, rejected)
            try:
                completion = client.chat.completions.create(**options)
                # Only an option whose removal helped is left out of later requests.
                self._rejected |= rejected
                return _read(completion, request, has_grammar="extra_body" in options)
            except openai.APIStatusError as error:
                if (option := _rejected_option(error, options)) is None:
                    raise LlmError(self._describe(error)) from None
                rejected.add(option)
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

    def _options(
        self, request: Request, client: openai.OpenAI, rejected: set[str]
    ) -> dict[str, Any]:
        """Stop strings are not sent, since servers also match them in a model's thinking."""
        options: dict[str, Any] = {
            "model": self._name,
            "messages": list(request.messages),
            # Ollama knows the limit only by this older name.
            "max_tokens": request.max_tokens,
            "temperature": request.temperature,
            "seed": request.seed if request.temperature else None,
        }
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

        if not self._maker:  # After a failure, the next request asks again.
            quick = client.with_options(
                max_retries=0, timeout=min(self._settings.timeout, _SECONDS_TO_LIST)
            )
            with suppress(openai.OpenAIError, ValueError, TypeError, AttributeError, LookupError):
                self._maker = str(quick.models.list().data[0].owned_by)
        return self._maker

    def _describe(self, error: openai.APIStatusError) -> str:
        status = f"{self._place} answered {error.status_code}"
        if error.status_code in (401, 403):
            # Servers quote part of the key here, so their words are left out.
            return f"{status}: check OPENAI_API_KEY, and that it may use {self._name}"
        said, remedy = _said(error), _REMEDIES.get(error.status_code)
        return status + (f" ({remedy})" if remedy else "") + (f": {said}" if said else "")


def _said(error: openai.APIStatusError) -> str:
    body = error.body
    return str((body.get("message", body) if isinstance(body, dict) else body) or "")


def _rejected_option(error: openai.APIStatusError, options: dict[str, Any]) -> str | None:
    """The option that a server objects to. Many name it only in their message."""
    if error.status_code not in (400, 422):
        return None
    for word in (error.param, *re.findall(r"\w+", _said(error).lower())):
        option = "extra_body" if re.search("grammar|structured", str(word)) else word
        if option in (*_OPTIONAL, "extra_body") and option in options:
            return option
    return None


def _without_credentials(url: str) -> str:
    try:
        parts = urlsplit(url)
        if parts.scheme in ("http", "https") and parts.hostname and parts.port != 0:
            return f"{parts.scheme}://{parts.netloc.rpartition('@')[2]}{parts.path.rstrip('/')}"
    except ValueError:
        pass
    raise NeurosymError("the LLM's base URL must be like http://localhost:11434/v1; correct it")


def _read(completion: Any, request: Request, *, has_grammar: bool) -> Reply:
    choice = completion.choices[0]
    if choice.finish_reason in _BROKEN_OFF:
        raise LlmError(f"the server broke off its reply ({choice.finish_reason})")
    refusal = getattr(choice.message, "refusal", None)
    text = refusal or choice.message.content or ""
    if has_grammar and not str(text).strip():
        # A grammar keeps the model from closing its thinking, so the graph is filed as thought.
        thoughts = (
            getattr(choice.message, name, "") for name in ("reasoning_content", "reasoning")
        )
        text = next(filter(None, thoughts), "")
    if not isinstance(text, str):
        raise TypeError
    finish = "refusal" if refusal else _FINISHES.get(choice.finish_reason, "stop")
    if (kept := cut_at_stop(text, request.stop)) != text and finish in ("length", "repetition"):
        finish = "stop"  # It was cut off only after running on to another problem.
    counts = (
        getattr(completion.usage, f"{part}_tokens", None) for part in ("prompt", "completion")
    )
    sent, received = (count if isinstance(count, int) else None for count in counts)
    return Reply(kept, finish, sent, received)
