import pytest

torch = pytest.importorskip("torch")
transformers = pytest.importorskip("transformers")

from neurosym.errors import LlmError  # noqa: E402
from neurosym.llm.chat import Request  # noqa: E402
from neurosym.llm.decoding import PackedDecoder, PlainDecoder, _has_bf16  # noqa: E402
from neurosym.llm.shared_attention import can_share  # noqa: E402

OPENING = list(range(3, 20))
# Two rows share an opening, one has another, and one has none.
PROMPTS = [(OPENING + [7, 9, 30], 17), (OPENING + [44], 17), ([50, 8, 8, 21, 5], 3), ([6, 5], 0)]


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


@pytest.mark.parametrize(
    ("kind", "decoder_class", "length"),
    [
        ("llama", PackedDecoder, 70),
        ("mistral", PackedDecoder, 8),
        ("qwen2", PackedDecoder, 8),
        ("qwen3", PackedDecoder, 8),
        ("llama", PlainDecoder, 8),
    ],
)
def test_rows_that_join_and_leave_write_what_plain_generation_does(kind, decoder_class, length):
    model = tiny(kind)
    assert can_share(model)
    expected = [
        model.generate(torch.tensor([p]), max_new_tokens=length, do_sample=False)[
            0, len(p) :
        ].tolist()
        for p, _ in PROMPTS
    ]
    assert len(set(expected[0])) > 3

    decoder, rows = decoder_class(model, None), []
    for step in range(length + len(PROMPTS) - 1):
        if step < len(PROMPTS):
            rows.append(decoder.start(*PROMPTS[step], Request((), length)))
        decoder.step([row for row in rows if len(row.written) < length])
    assert [row.written for row in rows] == expected


def test_a_sample_depends_on_its_seed():
    decoder = PackedDecoder(tiny("llama"), None)
    rows = [decoder.start(*PROMPTS[0], Request((), 8, 1.0, seed)) for seed in (1, 2, 1)]
    for _ in range(8):
        decoder.step(rows)
    assert rows[0].written == rows[2].written != rows[1].written


def test_a_sliding_window_takes_the_plain_path():
    assert not can_share(tiny("mistral", sliding_window=4))


def test_the_context_bounds_prompt_and_reply():
    decoder = PlainDecoder(tiny("llama"), None)
    assert decoder.start([1] * 120, 0, Request((), 50)).max_tokens == 8
    with pytest.raises(LlmError, match="fewer shots"):
        decoder.start([1] * 128, 0, Request((), 50))


@pytest.mark.skipif(not _has_bf16(), reason="needs a CPU with AVX512-BF16")
def test_bf16_weights_in_their_fast_layout_choose_the_likeliest_tokens():
    reference = tiny("qwen2")
    decoder = PackedDecoder(tiny("qwen2").to(torch.bfloat16), None)
    rows = [decoder.start(*prompt, Request((), 1)) for prompt in PROMPTS]
    decoder.step(rows)
    for (prompt, _), row in zip(PROMPTS, rows, strict=True):
        logits = reference(torch.tensor([prompt])).logits[0, -1]
        assert logits.max() - logits[row.written[0]] < 0.3 < logits.max() - logits.median()
