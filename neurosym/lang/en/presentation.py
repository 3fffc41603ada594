"""English on a page."""

from neurosym.lang import presentation


class Presentation(presentation.Presentation):
    samples = {
        "one step": "Mia had 17 shells and lost 9. How many shells does she have now?",
        "a comparison": (
            "Mei has 46 stickers. She has 18 more stickers than Raj."
            " How many stickers does Raj have?"
        ),
        "a number to ignore": (
            "Omar had 20 stamps and 7 coins. Then he gave 6 stamps to his sister. Now Lena has 3"
            " times as many stamps as Omar has left. How many stamps does Lena have?"
        ),
        "two units": "Ana has 2 kg of flour. She uses 500 g. How many grams of flour are left?",
        "a list": "What is the sum of the odd numbers from 1 to 15?",
    }
