"""Scenes in which what someone or some place holds goes up and down."""

from __future__ import annotations

from dataclasses import replace
from functools import partial

from neurosym.training.stories.world.clauses import Clause, Wordings
from neurosym.training.stories.world.lexicon import Actor, Entry, Noun, load, noun
from neurosym.training.stories.world.quantities import Quantity, derive
from neurosym.training.stories.world.relating import (
    Count,
    add_aside,
    add_remark,
    noun_fields,
    offer_match,
    verb_fields,
)
from neurosym.training.stories.world.scene import Fact, Scene
from neurosym.training.stories.world.sequels import add_goal, add_sequel
from neurosym.training.stories.world.stock_facts import AT_FIRST, Stock, offer_both, offer_stock
from neurosym.training.stories.world.tallies import has_kinds, kinds_of, occasions, set_stage


def possessions(scene: Scene) -> None:
    topic = scene.rng.choice(
        [t for t in load("topics")["topic"] for _ in range(t.get("weight", 1))]
    )
    actor = scene.lead(topic.get("roles", ""))
    shape = scene.weighted({"one": 5, "things": 3, "owners": 2})
    nouns, whole = kinds_of(scene, topic, 2 if shape == "things" else 1)
    spot = scene.pick(topic["spots"]) if "spots" in topic and scene.chance(0.2) else ""
    tail = "" if shape == "owners" else spot.format_map(actor.fields())
    owners = [actor, scene.person()] if shape == "owners" else [actor]
    set_stage(scene, topic, actor)
    holdings = [Clause(owner, "have", item, tail) for owner in owners for item in nouns]
    stocks = _simulate(scene, topic, holdings, whole)
    first = stocks[0]
    if scene.chance(0.08):
        add_remark(scene, actor, nouns[0])
    if len(owners) == 2 and scene.chance(0.2):
        offer_match(scene, first.after, stocks[1].after, "get", "give away")
    elif len(stocks) == 1 and scene.chance(0.3):
        things = nouns[0].stuff or nouns[0].many
        rest = f"[the rest|the rest of the {things}|the remaining {things}|what was left]"
        them = f"all [the|{actor.mark('p')}] {things}" if first.gains else rest
        if add_sequel(scene, actor, nouns[0], first.level, them, topic):
            # What is held "now" is no longer the amount that was shared or spent.
            del scene.offered[:-1]
    elif len(stocks) == 1 and scene.chance(0.12):
        add_goal(scene, actor, nouns[0], first.level, "have")


def comings_and_goings(scene: Scene) -> None:
    topic = scene.rng.choice([c for c in load("crowds")["crowd"] if "gains" in c])
    nouns, whole = kinds_of(scene, topic, scene.weighted({1: 2, 2: 1}))
    place = scene.pick(topic["places"])
    _simulate(scene, topic, [Clause(None, "there", item, place) for item in nouns], whole)


def _simulate(
    scene: Scene, topic: Entry, holdings: list[Clause], whole: Noun | None
) -> list[Stock]:
    size = scene.size()
    scene.backward, scene.present = 0.45, scene.chance(0.15)
    stocks = []
    sourced = "sources" in topic and not scene.present and scene.chance(0.25)
    acquired = scene.pick(topic["sources"]) if sourced else ""
    for holding in holdings:
        start = scene.number(size // 2 + 2, size + 6, holding.noun)
        stocks.append(Stock(holding, start, start))
        told = replace(holding, action=acquired, tail="") if acquired else holding
        says = partial(_start_says, scene, told)
        asks = (replace(told, time=AT_FIRST)).asks
        scene.give(Fact(start, says, asks, role="start", omissible=not acquired))
    events = scene.weighted({1: 4, 2: 5, 3: 1.3} if len(stocks) == 1 else {1: 5, 2: 4, 3: 0.5})
    times = occasions(scene, events) if events > 1 and scene.chance(0.25) else []
    used = {acquired}
    for index in range(len(times) or events):
        _happen(scene, topic, stocks, used, times[index] if times else "")
    _add_near_miss(scene, topic, stocks)
    for stock in stocks:
        offer_stock(scene, stock, alone=len(stocks) == 1, acquired=bool(acquired))
    if len(stocks) == 2:
        offer_both(scene, stocks, whole)
    return stocks


def _add_near_miss(scene: Scene, topic: Entry, stocks: list[Stock]) -> None:
    """An event like one of the story's, but of another thing or for another owner."""
    stock = stocks[0]
    events = [event.clause for event in stock.gains + stock.losses]
    if len(stocks) > 1 or not events or len(events) > 2 or not scene.chance(0.25):
        return
    clause, owner = scene.rng.choice(events), stock.holding.actor
    other = noun(scene.pick(topic["items"]))
    if has_kinds(topic) and other.one not in clause.noun.one and scene.chance(0.6):
        add_aside(scene, clause, other)
    elif owner:
        add_aside(scene, replace(stock.holding, actor=scene.person(), tail=""), clause.noun)


def _start_says(scene: Scene, holding: Clause) -> Wordings:
    if holding.action not in ("have", "there"):
        return holding.says()
    if scene.chance(0.15) and not scene.present:
        return replace(holding, time=AT_FIRST).says()
    if holding.actor and scene.chance(0.08):
        return replace(holding, action=scene.pick("start with; start out with; begin with")).says()
    return replace(holding, present=scene.present or scene.chance(0.12)).says()


def _happen(scene: Scene, topic: Entry, stocks: list[Stock], used: set[str], time: str) -> None:
    stock = scene.rng.choice(stocks)
    owner, item = stock.holding.actor, stock.holding.noun
    others = [other for other in stocks if other.holding.actor != owner]
    gain = scene.chance(0.42) or stock.level.value < 5
    most = int(stock.start.value) if gain else int(stock.level.value * 2 // 3)
    amount = scene.number(2, most, item)
    if owner and others and not gain and "transfer" not in used and scene.chance(0.7):
        used.add("transfer")
        clause = _transfer(scene, owner, others[0].holding, time)
        others[0].change(Count(clause, amount), gain=True)
    else:
        previous = (stock.gains if gain else stock.losses)[-1:]
        entry = scene.pick(topic["gains" if gain else "losses"])
        if previous and time and "@" not in previous[0].clause.tail:
            clause = replace(previous[0].clause, tail=time)
        elif entry.partition(":")[0] + item.one in used or entry in used:
            return
        else:
            used.add(entry.partition(":")[0] + item.one)
            clause = _event(scene, entry, stock.holding, time)
            if clause.actor and owner and "containers" in topic and gain and scene.chance(0.12):
                stock.change(Count(clause, _in_packs(scene, topic, clause)), gain=True)
                return
    stock.change(Count(clause, amount), gain=gain)
    scene.give(Fact(amount, partial(_event_says, scene, clause, gain), clause.asks, role="event"))


def _transfer(scene: Scene, giver: Actor, receiver: Clause, time: str) -> Clause:
    taker = receiver.actor or giver
    action, tail = scene.pick(load("grammar")["transfers"]).partition(":")[::2]
    subject = taker if "{giver}" in tail else giver
    names = {"giver": giver.mark("n"), "taker": taker.mark("n")}
    return Clause(
        subject, action.format_map(names), receiver.noun, f"{tail.format_map(names)} {time}"
    )


def _event(scene: Scene, entry: str, holding: Clause, time: str) -> Clause:
    """From `verb: tail`. `-` makes the things the subject; `+` or `who>` makes it someone else."""
    actor, fields = holding.actor, {"place": holding.tail.partition(" ")[2]}
    if actor:
        fields |= actor.fields()
        if "{other}" in entry:
            other = scene.relative(actor) if scene.chance(0.5) else scene.person()
            fields["other"] = other.mark("n")
    if entry.startswith("-") or not (actor or entry.startswith("+") or ">" in entry):
        actor = None
    elif entry.startswith("+"):
        actor = scene.relative(actor) if actor and scene.chance(0.6) else scene.person()
    elif ">" in entry:
        who, entry = entry.split(">")
        plural = who.endswith("s")
        actor = scene.cast(who.format_map(fields), "they" if plural else "it", plural=plural)
    action, _, tail = entry.lstrip("+-").format_map(fields).partition(":")
    if action.startswith("be "):
        action, tail = "be", action[3:] + tail
    tail = time if time and action != "be" and not tail else f"{tail} {time}".strip()
    return Clause(actor, action.strip(), holding.noun, tail, scene.present and not time)


def _event_says(scene: Scene, clause: Clause, gain: bool) -> Wordings:
    if not gain:
        if not clause.noun.stuff and scene.chance(0.1):
            return [clause.state(f"# of the {clause.noun.many}")]
        return clause.says("[# of them|# of them|#]")
    if scene.chance(0.5):
        return clause.says("# more")
    amount = clause.noun.amount("more")
    extra = f"[{amount}|{amount}|{amount}|another {clause.noun.amount()}]"
    return [clause.state(extra, "" if clause.noun.stuff else "# more")]


def _in_packs(scene: Scene, topic: Entry, clause: Clause) -> Quantity:
    packs, each = scene.number(2, 9), scene.number(2, 12)
    pack = noun(scene.pick(topic["containers"]))
    fields = noun_fields("group", pack) | noun_fields("item", clause.noun)
    fields |= verb_fields(clause.action) | {"he": clause.subject, "tail": clause.tail}
    fields["each"] = scene.quote(each)
    phrases = load("sequels")["packs"]
    scene.give(scene.phrased(packs, phrases["count"], fields))
    scene.give(scene.phrased(each, phrases["each"], fields))
    return scene.offer(Fact(derive("prod", packs, each), asks=clause.asks, tell_weight=0))
