"""What is true of a line that Python refuses, where no repair can know what was meant."""

import re

from outfox.runner.explain.syntax.line import BLOCK, NAME

Facts = tuple[tuple[str, str], ...]

# Lines that are not Python at all.
FOREIGN: Facts = (
    (r"^>>>", "The >>> is Python's prompt, not part of the program. Take it out."),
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
    (r"'(return|yield)' outside", "{0} only works inside a function. Check this line's indent."),
    (r"'(break|continue)' (?:outside|not)", "{0} only works inside a loop. Check its indent."),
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
    (r"^(?:def *[(:]|def$)", "A function needs a name after def, such as: def play():"),
    (
        r"^def +\w+ *\(.*\)$",
        "A def line needs a colon, and lines moved in below it. To run a function, leave out def.",
    ),
    (r"^class *[(:]", "A class needs a name, such as: class Player:"),
    (r"^def +\w+\.", "A function's name cannot have a dot in it."),
    (
        r"^def +\w+ *\((?:[^=]*, *)?(?:[\d\"\[(]|\w+ *[-+.\[(]|True|False)",
        "The brackets of a def line hold only names. The values go in the brackets where the "
        "function is called.",
    ),
    (
        r"^for +(?:\w+ *:|(?:[\d\"]|\w+\().* in |\w+ +in *:)",
        "A for loop needs a variable, the word in, and something to go through, such as: for i "
        "in range(5):",
    ),
    (
        r"^\w+(?:, *\w+)+ *([-+*/]=)",
        "{0} changes only one variable at a time. Give each a line of its own.",
    ),
    (r"(\bas|->) *:?$", "A name is missing after the {0}."),
    (r"\bnot *:?$", "A value is missing after the not."),
    (r"^import$", "import needs the name of a module after it."),
    (
        rf"^(?!{BLOCK}\b[^:]*:$)[^(\[]*(?:[(\[].*[)\]][^(\[]*)? ({BLOCK})\b[^)\]]*([(\[].*)?:$",
        "This looks like two lines in one. Start a new line at {0}.",
    ),
    (
        r"^(?:import|from) +[\w.]*(?:-|\b\d)",
        "A module's name cannot have a hyphen or start with a digit. Rename the file.",
    ),
    (
        r"^(?!.*[(\[{]$)(?:.*[^-+*/=<>!% ])? *([-+*/%]?=|[-+*/%<>]|[=!<>]=|\band|\bor"
        r"|\bnot|\bin) *(?:[)\]]+:?|:)?$",
        "A value is missing after the {0}. It must be on the same line.",
    ),
    (
        r"^(=|[*/%]|and\b|or\b|\.(?=[a-z]))",
        "A line cannot start with {0}. To go on from the line above, put round brackets round "
        "the whole of it.",
    ),
    (
        rf"(?:{NAME}|\])\[ *\]",
        "These square brackets are empty. Put in the place or key that you want. To make a list, "
        "use = []. To run a function, use ().",
    ),
    (
        r"(?<![*/])([-+*/]) *([*/])(?<!\*\*)(?<!//)",
        "There are two signs in a row here, {0} and {1}, with no value between them.",
    ),
    (r"\b\d+\.\d+\.\d", "A number can have only one point. If this is text, put it in quotes."),
    (
        rf"^(?!{BLOCK}\b)[^(\[]*=.*\bif\b(?!.*\belse\b)",
        "An if in the middle of a line needs an else and a second value.",
    ),
    (
        r"\\.",
        "A \\ outside quotes must be the last thing on its line. To divide, use /. A \\n goes "
        "inside the quotes.",
    ),
    (
        r"^del +\w+\(|^del +[\d\"]",
        "del removes a variable, or an item such as words[0]. It cannot remove a value or a call.",
    ),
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
    (r"unterminated triple", "This text starts with three quotes, and no three quotes close it."),
    (
        r"unterminated",
        "This text has an opening quote, but no closing quote of the same kind on its line.",
    ),
)

# The part of Python's message that is not a guess.
MESSAGES: Facts = (
    (
        r"positional argument follows keyword",
        "In a call, the values with a name (name=value) must come after those without.",
    ),
    (
        r"cannot assign to function call",
        "The left of = must be a variable, and this is a call, which cannot store anything.",
    ),
    (
        r"cannot assign to|illegal expression for augmented",
        "The left of = must be a variable to store the value in. To compare two things, use ==",
    ),
    (
        r"expression cannot contain assignment",
        "Inside the brackets of a call, only a plain name can come before =. To compare, use ==",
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
