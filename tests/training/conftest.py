import json
import re

import pytest

PROBLEMS = [
    ("Ida had 9 figs and ate 4. How many figs are left?", "9 - 4", 5),
    ("Ida had 9 figs and got 4. How many figs has she now?", "9 + 4", 13),
    ("Each of 3 jars holds 7 figs. How many figs are there?", "3 * 7", 21),
    ("Ida shares 20 figs among 5 jars. How many go in each?", "20 / 5", 4),
    ("Ida got 6 figs, and now has 10. How many had she before?", "10 - 6", 4),
    ("Ida fills 3 jars with 8 figs each and eats 5. How many are left?", "3 * 8 - 5", 19),
]
RECIPE = """
encoder = {encoder}
width = 64
augment = false
accelerator = "cpu"
batch_size = 8
encoder_rate = 2e-3
decoder_rate = 4e-3
{settings}

[[sources]]
path = "problems.jsonl"
"""


@pytest.fixture(scope="session")
def problems():
    return PROBLEMS


@pytest.fixture(scope="session")
def workshop(tmp_path_factory):
    """A folder with the problems and a tiny untrained encoder, so that nothing is downloaded."""
    import torch
    from transformers import BertConfig, BertModel, BertTokenizer

    folder = tmp_path_factory.mktemp("workshop")
    rows = [{"question": q, "equation": e, "answer": a} for q, e, a in PROBLEMS]
    (folder / "problems.jsonl").write_text("\n".join(map(json.dumps, rows)))
    words = sorted(set(re.findall(r"\w+|\S", " ".join(q for q, _, _ in PROBLEMS).lower())))
    pieces = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *words]
    BertTokenizer({piece: i for i, piece in enumerate(pieces)}).save_pretrained(folder / "bert")
    torch.manual_seed(0)
    sizes = {
        "hidden_size": 64,
        "num_hidden_layers": 1,
        "num_attention_heads": 2,
        "initializer_range": 0.1,
    }
    config = BertConfig(
        vocab_size=len(pieces), intermediate_size=64, max_position_embeddings=64, **sizes
    )
    BertModel(config).save_pretrained(folder / "bert")
    return folder


@pytest.fixture(scope="session")
def write_recipe(workshop):
    def write(name, **settings):
        lines = "\n".join(f"{key} = {json.dumps(value)}" for key, value in settings.items())
        path = workshop / f"{name}.toml"
        path.write_text(RECIPE.format(encoder=json.dumps(str(workshop / "bert")), settings=lines))
        return path

    return write
