"""English words for shapes and their measures."""

from neurosym.lang import shapes
from neurosym.lang.en.words import SHAPES

_NUMBER = r"\d+(?:[./]\d+)?"
_PI = r"(?:π|\bpi\b)"
_BASES = {"triangular": 3, "triangle": 3, "square": 4, "rectangular": 4, "quadrangular": 4}
_BASES |= {word: int(sides) for word, sides in SHAPES.items() if word.endswith(("gon", "gonal"))}
_BASE = rf"\b(?P<base>{'|'.join(_BASES)})\b(?: -? based)?"


class ShapeWords(shapes.ShapeWords):
    shapes = {
        "cuboid": r"cuboid|rectangular (?:prism|solid|box|tank)|\bbox\b",
        "cube": r"\bcube\b",
        "cylinder": "cylind(?:er|rical)",
        "cone": r"\bcone\b",
        "sphere": "\\bspher(?:e|ical)",
        "circle": r"\bcirc(?:le|ular)",
        "trapezoid": "trapez(?:oid|ium)",
        "parallelogram": "parallelogram",
        "triangle": "triang(?:le|ular)",
        "rectangle": "rectang(?:le|ular)",
        "square": r"\bsquare\b",
    }
    measures = {
        "surface": "surface area",
        "area": "area",
        "perimeter": "perimeter|circumference",
        "volume": "volume",
        "radius": "radius",
        "diameter": "diameter",
        "hypotenuse": "(?:length of (?:the|its) )?hypotenuse",
        "leg": "(?:lengths? of (?:the|its|one) )?(?:other )?legs?",
        "base": "(?:lengths? of (?:the|its) )?(?:bases?|parallel sides)",
        "side": "(?:lengths? of (?:each|one|an?|its|the) )?(?:side|edge)s?(?: lengths?)?",
        "length": "length",
        "width": "width|breadth",
        "height": "(?:perpendicular )?height|depth",
    }
    after = {
        "length": "long|in length",
        "width": "wide|in width",
        "height": "high|tall|deep|in height",
        "diameter": "in diameter",
        "side": "on (?:each|a) side",
    }
    one_side = "one (?:side|edge|leg|base)"
    by = " (?:by|x|×) "
    joint = " (?:,|and|, and) "
    link = (
        r" (?:of (?:the|an?|its|this)(?:\s[a-z]+){1,2}?\s)? (?:is|are|of|measur\w+|=|:|that is)? "
    )
    unit = r" -? ((?:(?:square|cubic|sq\.?|cu\.?)\s)?[a-z]+(?:\^?[23²³])?)"
    pi = rf"{_PI} (?:=|≈|as|is|to be) {_NUMBER}|{_NUMBER} (?:for|as) {_PI}"
    in_terms_of_pi = f"in terms of {_PI}"
    asking = (
        r"(?:what(?: is|'s)|find|calculate|work out|determine|compute|approximate|how long is)"
        r" (?:the|its) (?:total )?(?P<measure>{M})\b"
        r"(?: of (?:the|this|its)\s(?P<owner>[a-z]+)(?= [.?,]| in\b))?"
        r"(?: ,? in (?!\s*terms\b)(?P<unit>[a-z\s]+))?"
    )
    beyond_rules = (
        r"\b(?:more|less|than|times|twice|half|semi\w*|quarter|sector|arc|shaded|path|border|cut"
        r"|remain\w*|left|new|cost|per|another|larger|smaller|inscribed|inside|outside|around|ratio"
        r"|increas\w*|decreas\w*|doubl\w*|scale\w*|slant|curved|lateral|open|lid|pyramid|prisms?|faces?"
        r"|isosceles|equilateral|same|equal|not|hollow|water|filled|full|fold\w*|bent|diagonal)\b"
    )
    solids = {
        "prism": rf"{_BASE} prism\b",
        "pyramid": rf"{_BASE} pyramid\b",
        "cuboid": r"\b(?:cube|cuboid|regular hexahedron)\b",
        **{f"{n}hedron": rf"\b{n}hedron\b" for n in ("tetra", "octa", "dodeca", "icosa")},
    }
    bases = _BASES
    parts = {"faces": r"\bfaces\b", "edges": r"\bedges\b", "vertices": r"\b(?:vertices|corners)\b"}
    summing = r"\b(?:sum|total|altogether|together|in all)\b"
    counting = r"\b(?:how many|what|find|does|do|have|has|is|are|there|an?|the|numbers?|of|in|on"
    counting += r"|and|regular)\b"
