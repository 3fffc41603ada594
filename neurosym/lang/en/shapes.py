"""English words for shapes and their measures."""

from neurosym.lang import shapes

_NUMBER = r"\d+(?:[./]\d+)?"
_PI = r"(?:π|\bpi\b)"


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
