"""Quick tests for the rules, in English."""

from neurosym.lang import rules


class RuleCues(rules.RuleCues):
    search = "number|integer|digit|multiple|prime|factor|divis"
    sequence = r"sequence|pattern|series|next|missing|terms?\b|continue|, [_?□]|[_□] ,"
    pattern_rule = "pattern|sequence"
    pattern_goes_on = r"pattern (?:continue|hold|goes on|carries on|keeps)"
    pattern_goes_on += (
        r"|(?:continu|follow|keep)[a-z]* (?:in |to |up |with )?th(?:is|e|at) (?:same )?pattern"
    )
    statistic = r"\b(?:mean|average|median|mode|modal|range)\b"
    ratio = r"\bratio\b"
    clock = r"\d:\d\d|at (?:0\d{3}|\d\d\s\d\d)\b|\d ?[ap]\.?m\b|clock"
    clock += "|noon|midnight|midday|half past|quarter (?:past|to)"
    date = "what (?:day|date)|which day|the (?:date|day of)|how many days"
    calendar = "how many (?:days|weeks)|leap|wh(?:at|ich) month"
    numbered = r"\d (?:to|thr|-)[a-z]* [a-z]* \d"
    roman = "roman"
    shape = "area|perimeter|volume|circumf|hypotenuse|radius|diameter"
    solid = "faces|edges|vertices|corners"
    time_taken = r"how long (?![^?]*hours)[^?]*take|in hours and minutes"
    dateline = r"\bon\s(?:(?:jan|feb|mar|apr|may|ju[nl]|aug|sep|oct|nov|dec)[a-z]*\s|(?=\d{4}-))"
    dateline += r"(?P<day>\d{4}-\d\d-\d\d|\d\d?(?:st|nd|rd|th)?(?:,\s\d{4})?)\b"
    calendar_talk = r"days?\b|dai|week|month|year|night|date|old|long|\bhow[^.?]*\bon\s\w+\s\d"
    no_number = r"what(?: is|'s| was)? (?:the |your |my )?(?:\w+\s)?(?:date|name|password)\b"
    no_problem = r"what(?: is|'s) (?:yours|mine)|which is be(?:st|tter)\b(?! [bdv])|what happen"
    no_problem += r"|(?:phone|call|dial)[^.?\d]*\d{3}[-\s]\d{4}\b"
    keys = {
        **{cue: cue for cue in (search, pattern_rule, roman, shape, solid)},
        pattern_goes_on: "pattern",
        ratio: "ratio",
        clock: ":|at 0|at 1|at 2|am|a.m|pm|p.m|clock|noon|mid|half|quarter",
        date: "day|date",
        calendar: "days|weeks|leap|month",
        numbered: "to |thr|-",
        dateline: "jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec|-",
        no_number: "date|name|password",
        no_problem: "yours|mine|best|better|happen|phone|call|dial",
    }
