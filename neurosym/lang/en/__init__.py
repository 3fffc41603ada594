"""English, which is also what a text is read as when no other language claims it."""

CODE, NAME = "en", "English"


def claims(text: str) -> bool:
    return False
