"""What the JSON API takes and gives; its OpenAPI description is made from these."""

from __future__ import annotations

from typing import Literal

from pydantic import BaseModel, ConfigDict, Field

from neurosym.ir.schemas import Sense
from neurosym.lang.registry import CODES
from neurosym.solvers.solution import Status


class _Request(BaseModel):
    model_config = ConfigDict(extra="forbid")


class _TextRequest(_Request):
    lang: str | None = Field(
        None,
        description=f"{' or '.join(CODES)}; default: the server's, or else detected",
        examples=[None],
    )

    def options(self) -> dict[str, str]:
        return {} if self.lang is None else {"lang": self.lang}


class ParseRequest(_TextRequest):
    text: str = Field(description="A word problem")


class SolveRequest(_TextRequest):
    """Give `text` or `graph`. With both, the graph is solved as a reading of the text."""

    text: str | None = Field(None, examples=["Tom had 12 apples and ate 3. How many are left?"])
    graph: str | None = Field(None, description="A quantity graph in its notation", examples=[None])


class ViewRequest(_Request):
    text: str
    reading: int = Field(0, ge=0)
    graph: str | None = None


class TriageRequest(_Request):
    text: str
    expected: list[str] = []


class Quantity(BaseModel):
    name: str = Field(description="As in the graph's notation")
    value: str | None = Field(description="Exact, as text, if it is given or was found")
    owner: str | None
    item: str | None
    unit: str | None


class Reading(BaseModel):
    question: str | None
    status: Status
    answer: str | None = Field(description='Exact, as text: "9", "13/4" or "Ana"')
    value: float | None = Field(description="The nearest float, where the answer is a number")
    unit: str | None = Field(description='What the answer counts or measures: "stickers", "cm"')
    display: str | None = Field(description='The answer as a person would write it: "£3.60"')
    choice: str | None = Field(description="The chosen option's letter or number, if any")
    parts: list[Reading] = Field(description="One for each thing asked, where there are several")
    confidence: float | None
    source: Literal["graph", "llm"]
    graph: str | None = Field(description="The quantity graph in its notation")
    reason: str | None
    agreed: bool | None = Field(None, description="Whether the parser agreed with the LLM")


class SolveReply(Reading):
    explanation: str = Field(description="The steps in words")
    quantities: list[Quantity] = Field(description="Whose each is, of what, and in which unit")
    alternatives: list[Reading] = Field(description="The runner-up readings")


class Clause(BaseModel):
    text: str
    start: int
    end: int


class Relation(BaseModel):
    arg1: int = Field(description="The index of the earlier clause")
    arg2: int
    sense: Sense
    connective: str | None
    connective_span: tuple[int, int] | None
    confidence: float | None


class ParseReply(BaseModel):
    text: str
    clauses: list[Clause]
    relations: list[Relation] = Field(description="Between adjacent clauses")
    links: list[Relation] = Field(description="Between clauses further apart")


class Fault(BaseModel):
    detail: str = Field(description="The cause and the remedy")
    line: int | None = Field(None, description="Of a mistake in notation, from 1")
    column: int | None = None
