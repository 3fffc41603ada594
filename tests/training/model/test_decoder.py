import random

import pytest
import torch

from neurosym.parsers.neural.network import STATE_PARTS
from neurosym.parsers.neural.programs import MAX_RESULTS, STEP_START, Cursor, Sort, Vocabulary
from neurosym.training.model.decoder import FrameDecoder
from neurosym.training.model.deferred import deferring
from neurosym.training.model.walk import walk_programs
from neurosym.training.run import prepare

WIDTH = 16


def step_through(decoder, words, numbers, choices):
    """The scores before each choice, by the single steps that are exported."""
    vocabulary, cursor = decoder.vocabulary, Cursor()
    shapes = [(STATE_PARTS * WIDTH,), (MAX_RESULTS, WIDTH), (vocabulary.first_word + len(words),)]
    carried, move = [torch.zeros(1, 1, *shape) for shape in shapes], [-1, STEP_START, -1]
    for choice in choices:
        fixed = words[None], decoder.keys(words)[None], numbers[None]
        scores, _, _, *carried = decoder(*fixed, torch.tensor([[move]]), *carried)
        yield scores[0, 0]
        cursor = vocabulary.advance(cursor, choice)
        move = [choice, cursor.slot, cursor.results - 1 if cursor.made else -1]


@pytest.mark.slow
def test_the_batched_walk_has_the_scores_and_gradients_of_single_steps(workshop):
    stories = [{"kind": "stories", "files": "puzzles-*"}, {"path": "problems.jsonl"}]
    _, problems = prepare({"encoder": workshop / "bert", "sources": stories}, workshop)
    rng = random.Random(0)
    batch = sorted((problems.draw(rng) for _ in range(8)), key=lambda e: -max(map(len, e.programs)))
    decoder = FrameDecoder(problems.vocabulary, WIDTH)
    words = torch.randn(8, max(len(e.words) for e in batch), WIDTH, requires_grad=True)
    numbers = torch.randint(0, 2, words.shape[:2])
    with deferring(decoder, torch.float32):
        walk = walk_programs(decoder, batch, words, numbers)
        scores = decoder.score(walk.outs, words, walk.results, walk.used, walk.fresh, walk.flags)

    batched, single = [], []
    for i, example in enumerate(batch):
        choices = walk.choices[i, walk.going[i]].tolist()
        assert any(
            len(program) == len(choices)
            and all(choice in move.choices for choice, move in zip(choices, program, strict=True))
            for program in example.programs
        )
        for time, row in enumerate(step_through(decoder, words[i], numbers[i], choices)):
            batched.append(scores[i, time, choices[time]])
            single.append(row[choices[time]])
    assert torch.allclose(torch.stack(batched), torch.stack(single), atol=1e-4)
    weights = [words, *decoder.parameters()]
    ours, plain = (
        torch.autograd.grad(torch.stack(chosen).sin().sum(), weights, materialize_grads=True)
        for chosen in (batched, single)
    )
    assert all(torch.allclose(a, b, rtol=1e-3, atol=1e-3) for a, b in zip(ours, plain, strict=True))


def test_a_grown_decoder_scores_every_old_choice_as_before():
    new = Vocabulary()
    old = Vocabulary([a for a in new.actions if a not in ("ask_all", "mod")], new.constants[2:])
    grown = old.joined(new)
    assert set(grown.actions) == set(new.actions)
    assert Vocabulary.from_dict(grown.to_dict()).constants == grown.constants
    before, after = FrameDecoder(old, WIDTH), FrameDecoder(grown, WIDTH)
    after.learn_from(before)
    places = [grown.index[a] for a in old.actions]
    places += [grown.constant_index[c] for c in old.constants]
    places += range(grown.first_result, grown.first_word + 3)
    program = [old.index["pow"], old.first_word, old.first_constant, old.index["ask"]]
    words, numbers = torch.randn(3, WIDTH), torch.tensor([1, 0, 1])
    for was, now in zip(
        step_through(before, words, numbers, [*program, old.first_result]),
        step_through(after, words, numbers, [places[c] for c in [*program, old.first_result]]),
        strict=True,
    ):
        assert torch.allclose(was, now[places], atol=1e-5)


def test_ask_all_takes_only_a_list_and_ends_a_program():
    vocabulary = Vocabulary()
    asking = vocabulary.advance(Cursor(), vocabulary.index["ask_all"])
    assert vocabulary.fits[asking.slot, [Sort.LIST, Sort.NUMBER]].tolist() == [True, False]
    assert vocabulary.advance(asking, vocabulary.first_result).finished
