"""The colours of drawings. Each also has a shape or a word, so none has to be told by sight."""

from typing import NamedTuple


class Tone(NamedTuple):
    ink: str
    fill: str
    dark_ink: str
    dark_fill: str


TONES = {
    "change": Tone("#1d56c4", "#e4edff", "#9cbcff", "#1b2b4d"),
    "combine": Tone("#0a6b50", "#dcf5ea", "#6fdcb5", "#11362d"),
    "compare": Tone("#964a00", "#ffeed6", "#ffc075", "#412c12"),
    "equalize": Tone("#7a35bd", "#f2e7ff", "#d3b0ff", "#33234d"),
    "operator": Tone("#0b6478", "#def3f8", "#7fd6ea", "#12333c"),
    "comparison": Tone("#625a12", "#f6f2cf", "#e2d97f", "#34311a"),
    "other": Tone("#586174", "#eef0f4", "#a5aec0", "#262b36"),
    "given": Tone("#1b2130", "#eceff4", "#e8ebf2", "#2b3140"),
    "derived": Tone("#1b2130", "#ffffff", "#e8ebf2", "#191d26"),
    "asked": Tone("#ffffff", "#1b2130", "#12151c", "#e8ebf2"),
    "fault": Tone("#b3201b", "#ffeceb", "#ffa39c", "#451d1d"),
}
PAPER, LINE, MUTED = "#ffffff", "#7b8498", "#586174"
