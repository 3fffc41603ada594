"""Fonts for drawings and pages, which name them but do not carry them."""

# One for each of macOS, Windows and Linux. Left to itself, a program may pick a serif or none.
HANGUL_FONTS = ("Apple SD Gothic Neo", "Malgun Gothic", "Noto Sans CJK KR", "NanumGothic")
# This follows the generic family in a CSS list, so that it changes no Latin letter.
FALLBACK_FONTS = ", ".join(f"'{name}'" for name in HANGUL_FONTS)
