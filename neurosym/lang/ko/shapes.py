"""Korean words for shapes and their measures."""

from neurosym.lang import shapes

_LENGTH = "(?:의 길이)?"


class ShapeWords(shapes.ShapeWords):
    shapes = {
        "cuboid": "직육면체",
        "cube": "정육면체",
        "cylinder": "원기둥",
        "cone": "원뿔",
        "circle": "(?<![가-힣\\d])원(?=[의이]|\\s)",
        "trapezoid": "사다리꼴",
        "parallelogram": "평행사변형",
        "triangle": "(?<!정)삼각형",
        "rectangle": "직사각형",
        "square": "정사각형",
    }
    measures = {
        "surface": "겉넓이",
        "area": "(?<![밑옆])넓이",
        "perimeter": f"둘레{_LENGTH}|원주(?!율)",
        "volume": "부피",
        "radius": f"반지름{_LENGTH}",
        "diameter": f"지름{_LENGTH}",
        "base": f"(?:밑변|윗변|아랫변){_LENGTH}",
        "side": f"(?:변|모서리){_LENGTH}",
        "length": f"가로{_LENGTH}",
        "width": f"세로{_LENGTH}",
        "height": "높이",
    }
    one_side = "한 (?:변|모서리)"
    link = " [은는이가:]? "
    unit = r" ([a-z]+[23²³]?)"
    pi = r"원주율 [은을:]? \d+(?:\.\d+)?"
    asking = r"(?P<measure>{M})[은는을를] (?:구[하해]|얼마|몇 (?P<unit>[a-z]+[23²³]?))"
    beyond_rules = (
        "보다|배|반원|절반|색칠|잘라|남[은는]|늘[리이여]|줄[이여]|같[은습다]|합|차[는를가]|이어|붙|겹|만들"
        "|옆면|한 면|가장|철사|모든|이등변|각기둥|물"
    )
