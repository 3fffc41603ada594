import pytest

torch = pytest.importorskip("torch")
transformers = pytest.importorskip("transformers")

from neurosym.errors import LlmError  # noqa: E402
from neurosym.llm.chat import Request  # noqa: E402
from neurosym.llm.generation import Row, generate  # noqa: E402

pytestmark = pytest.mark.slow

PROMPTS = [[*range(3, 20), 7, 9, 30], [50, 8, 8, 21, 5], [6, 5]]


class Tokenizer:
    """A text is its tokens' numbers."""

    eos_token_id = None

    def apply_chat_template(self, messages, **options):
        return messages[0]["content"]

    def __call__(self, text, **options):
        return {"input_ids": list(map(int, text.split()))}

    def decode(self, tokens, **options):
        return "".join(f"{token} " for token in tokens)


def write(model, *requests):
    rows = [
        Row(model, Tokenizer(), Request(({"content": Tokenizer().decode(prompt)},), *options))
        for prompt, *options in requests
    ]
    return generate(model, Tokenizer(), rows)


def tiny(kind, **more):
    torch.manual_seed(0)
    config = transformers.AutoConfig.for_model(
        kind,
        vocab_size=64,
        hidden_size=32,
        intermediate_size=48,
        num_hidden_layers=2,
        num_attention_heads=4,
        num_key_value_heads=2,
        head_dim=8,
        max_position_embeddings=128,
        initializer_range=0.5,
        bos_token_id=None,
        eos_token_id=None,
        **({"sliding_window": None} | more),
    )
    return transformers.AutoModelForCausalLM.from_config(config).eval()


@pytest.mark.parametrize("kind", ["llama", "qwen3"])
def test_a_batch_writes_what_each_prompt_does_alone(kind):
    model, requests = tiny(kind), list(zip(PROMPTS, (12, 4, 8), strict=True))
    alone = [model.generate(torch.tensor([p]), max_new_tokens=n)[0, -n:] for p, n in requests]
    assert len(set(alone[0].tolist())) > 3
    model.generation_config.update(repetition_penalty=5.0, do_sample=True)
    replies = write(model, *requests)
    assert [r.text for r in replies] == [Tokenizer().decode(tokens.tolist()) for tokens in alone]
    assert [(r.finish, r.reply_tokens) for r in replies] == [("length", n) for _, n in requests]


def test_a_sample_depends_on_its_seed():
    replies = write(tiny("llama"), *((PROMPTS[0], 8, 1.0, seed) for seed in (1, 2, 1)))
    assert replies[0].text == replies[2].text != replies[1].text


def test_a_stop_string_ends_only_its_own_row():
    model = tiny("llama")
    words = write(model, (PROMPTS[0], 8))[0].text.split()
    stop = f" {words[3]} {words[4]} "
    stopped, whole = write(model, (PROMPTS[0], 8, 0.0, 0, (stop,)), (PROMPTS[0], 8))
    assert (stopped.text.split(), stopped.finish) == (words[:3], "stop")
    assert whole.text.split() == words


def test_the_context_bounds_prompt_and_reply():
    assert write(tiny("llama"), ([1] * 120, 50))[0].reply_tokens == 8
    with pytest.raises(LlmError, match="fewer shots"):
        write(tiny("llama"), ([1] * 128, 50))
