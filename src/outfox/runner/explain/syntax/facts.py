"""What is true of a line that Python refuses, where no repair can know what was meant."""

import re

from outfox.runner.explain.syntax.line import BLOCK, NAME

Facts = tuple[tuple[str, str], ...]

LONE_QUOTE = "A quote here has no partner. Text needs the same kind of quote at each end."

# Lines that are not Python at all.
FOREIGN: Facts = (
    (r"^(>>>|\.\.\.(?=\s))", "The {0} is Python's prompt, not part of the program. Take it out."),
    (r"^```", "The ``` marks come from a chat or a web page. Take out the lines that have them."),
    (
        r"^[$!%>]? *((?:pip|python|py)[\d.]*|conda|outfox|cd|sudo) +(?!in\b|\w+ *= )[-\w.\"]",
        "{0} is a command for the terminal, not a line of Python. Take this line out of the "
        "file, and type it in the terminal.",
    ),
    (
        r"^(?:(?:public|private|static) +)+class\b",
        "Python needs no public class. Start each function with def.",
    ),
    (
        r"^(int|float|double|char|bool|[Ss]tring) +[^\W\d]\w*(?:, *\w+)* *;?$",
        "A Python variable needs no {0} line to declare it. It is made when = gives it a value.",
    ),
    (r"^(?:switch *\(|switch +\w+ *:)", "Python has no switch. Use if, elif and else."),
    (r"^do *[:{]$", "Python has no do loop. Write while True: and leave the loop with break."),
    (
        r"^([Ee]nd +(?:if|for|while|def|function))$",
        "Python has no {0}. A block ends where its indent does, so take this line out.",
    ),
)

# Python's messages that state a rule, and do not guess. The line itself is well formed.
RULES: Facts = (
    (
        r"'(return|yield)' outside",
        "{0} only works inside a function, and this line is not moved in under a def.",
    ),
    (
        r"'(break|continue)' (?:outside|not)",
        "{0} only works inside a loop, and this line is not moved in under a for or while.",
    ),
    (r"import \* only", "Move this import to the top of the file, with no spaces before it."),
    (r"unicodeescape", "A \\ in text starts a special character. In a file name, write / instead."),
    (
        r"name '(\w+)' is (?:assigned to before|used prior to) (\w+)",
        "{1} {0} must come before the function uses {0}. Move it to the top of the function.",
    ),
    (
        r"name '(\w+)' is parameter and (\w+)",
        "{0} is already in the brackets of the def line, so it cannot be {1} too. Take out one "
        "of the two.",
    ),
    (
        r"no binding for nonlocal '(\w+)'",
        "No function round this one has a variable {0}. For a variable at the top of the file, "
        "use global.",
    ),
    (
        r"nonlocal declaration not allowed",
        "nonlocal only works in a function that is inside another.",
    ),
    (r"duplicate \w+ '(\w+)'", "{0} is in this def line twice. Each name there must be different."),
    (r"keyword argument repeated: (\w+)", "{0}= is given twice in this call. Take one out."),
    (
        r"(?:non-default argument|without a default) follows",
        "In a def line, the names with a default value (name=value) must come after those without.",
    ),
    (
        r"default 'except:' must be last",
        "An except with no kind of error takes them all, so it must come last.",
    ),
    (
        r"multiple exception types must",
        "To catch several kinds of error, put round brackets round them.",
    ),
    (
        r"null bytes",
        "This file is not plain text. Save it again as a .py file, from a code editor.",
    ),
)

# True of a line with this form, once every repair has failed.
FORMS: Facts = (
    (r"^for *\(.*;.*;", "That is a Java loop. To repeat something 5 times: for i in range(5):"),
    (r"^(if|elif) *:", "{0} needs a condition before the colon, such as: {0} count > 0:"),
    (
        r"^def +\w+ *\(.*\)$",
        "A def line needs a colon, and lines moved in below it. To run a function, leave out def.",
    ),
    (
        r"^def +\w+ *\((?:[^=]*, *)?(?:[\d\"\[(]|\w+ *[-+.\[(]|True|False)",
        "The brackets of a def line hold only names. The values go in the brackets where the "
        "function is called.",
    ),
    (
        r"^for\b *(?:(?!.*\bin\b)|\w+ *[:=]|(?:[\d\"]|\w+\().* in |\w+ +in *:)",
        "A for loop needs a variable, the word in, and something to go through, such as: for i "
        "in range(5):",
    ),
    (
        rf"^(?!{BLOCK}\b[^:]*:$)[^(\[]*(?:[(\[].*[)\]][^(\[]*)? ({BLOCK})\b[^)\]]*([(\[].*)?:$",
        "This looks like two lines in one. Start a new line at {0}.",
    ),
    (
        rf"(?:{NAME}|\])\[ *\]",
        "These square brackets are empty. Put in the place or key that you want. To make a list, "
        "use = []. To run a function, use ().",
    ),
    (
        rf"^(?!{BLOCK}\b)[^(\[]*=.*\bif\b(?!.*\belse\b)",
        "An if in the middle of a line needs an else and a second value.",
    ),
    (r"\\.", "A \\ outside quotes must be the last thing on its line."),
    (r"\b\d+\.\d+\.\d", "A number can have only one point. If this is text, put it in quotes."),
    (r"^del +(?:\w+\(|[\d\"])", "del removes a variable or an item, and not a value or a call."),
)

# Python's messages about what comes in pairs.
PAIRS: Facts = (
    (
        r"^f-string",
        "In an f-string, each {{ needs a }}, with a variable or other value between them.",
    ),
    (r"'(.)' was never closed", "This {0} is never closed. Every bracket needs its partner."),
    (r"unmatched '(.)'", "This {0} closes a bracket that was never opened."),
    (r"closing parenthesis '(.)' does not match.*?'(.)'", "This {1} cannot be closed with {0}."),
    (r"unterminated triple", "These three quotes have no partner. Text needs them at each end."),
    (
        r"unterminated",
        LONE_QUOTE,
    ),
)

# The part of Python's message that is not a guess.
MESSAGES: Facts = (
    (
        r"positional argument follows keyword",
        "In a call, the values with a name (name=value) must come after those without.",
    ),
    (
        r"':' expected after dictionary key|expected after dictionary key",
        "Each key in a dictionary needs a colon and a value after it.",
    ),
)


def first_true(facts: Facts, text: str) -> str | None:
    for pattern, advice in facts:
        if match := re.search(pattern, text):
            return advice.format(*match.groups())
    return None
