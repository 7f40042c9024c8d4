"""Chooses the explanation of a syntax error: the likeliest repair that Python then accepts."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from textwrap import dedent

from outfox.runner.explain.mistakes import Mistake, Vocabulary
from outfox.runner.explain.syntax import blocks, facts, habits, punctuation, statements, words
from outfox.runner.explain.syntax.line import (
    BLOCK,
    LONGEST_LINE,
    Line,
    Names,
    Repair,
    code_of,
    indent_of,
    shape_of,
    still_open,
)
from outfox.runner.explain.syntax.oddness import is_odd, is_useless
from outfox.runner.explain.syntax.reading import where_it_stops
from outfox.runner.explain.syntax.trial import Trial, Verdict, first_error
from outfox.runner.program import Program

Repairer = Callable[[Line], Iterable[Repair]]
Repairs = Callable[[list[tuple[int, Line]]], Iterator[tuple[int, Repair]]]  # by line number


def _all_certain(line: Line) -> Iterator[Repair]:
    """These are right whenever they apply, so a line may need several, and one other as well."""
    reasons = []
    for repairer in *habits.REPAIRS, words.capital_keyword, punctuation.missing_colon:
        if repair := next(iter(repairer(line)), None):
            reasons.append(_sentence(repair.reason))
            line = replace(line, code=repair.code)
    if reasons:
        yield Repair(line.code, " ".join(reasons))


def _checked(repairer: Repairer) -> Repairer:
    return lambda line: (_weighed(repair, line) for repair in repairer(line))


def _weighed(repair: Repair, line: Line) -> Repair:
    return repair._replace(is_odd=repair.is_odd or is_odd(repair.code, line.names))


# These only put in or take out a sign, which often compiles by luck.
_GUESSES: tuple[Repairer, ...] = (
    punctuation.comma_at_the_end,
    punctuation.call_without_brackets,
    *punctuation.MISPLACED_SIGNS,
    punctuation.colon_inside,
    statements.two_statements,
    statements.assignment_backwards,
    words.call_in_pieces,
    words.note_without_its_hash,
    punctuation.nothing_between_values,
)
# Many repairs compile without being what was meant, so the likelier come first.
_REPAIRERS: tuple[Repairer, ...] = (
    habits.retyped,
    punctuation.missing_colon,
    words.text_without_quotes,
    punctuation.lost_quote,
    *habits.REPAIRS,
    words.capital_keyword,
    _all_certain,
    punctuation.dictionary_signs,
    punctuation.equals_for_comparing,
    words.known_name_in_pieces,
    words.respelt_keyword,
    words.keyword_run_together,
    *statements.FORMS,
    words.keyword_as_name,
    words.name_in_pieces,
    *words.ODD_CHARACTERS,
    words.digit_first,
    statements.missing_keyword,
    statements.missing_first_word,
    punctuation.lost_bracket,
    *map(_checked, _GUESSES),
)
_BRACED_BLOCK = re.compile(
    rf"^(?:\}} *)?(?:{BLOCK}|do|void|public|function)\b"
    rf"(?:[^{{]*[^=(,\[ ])? *(?<!\bin )\{{(?:$|.*;)|^\}} *else\b"
)
_LINES_BACK = 30


def explain_syntax(error: SyntaxError, program: Program, vocabulary: Vocabulary) -> Mistake:
    if not error.lineno:
        return Mistake(None, facts.first_true(facts.RULES, error.msg) or _unreadable(error))
    names = Names.of(program.source, vocabulary.commands)
    return _Diagnosis(error, program, min(error.lineno, len(program.lines)), names).mistake()


def syntax_repairs(program: Program, vocabulary: Vocabulary) -> Iterator[tuple[Mistake, str]]:
    """Each text for one line with which the file compiles, the likeliest first."""
    error = first_error(program.source)
    if not error or not error.lineno:
        return iter(())
    names = Names.of(program.source, vocabulary.commands)
    return _Diagnosis(error, program, min(error.lineno, len(program.lines)), names).repairs()


class _Diagnosis:
    def __init__(self, error: SyntaxError, program: Program, number: int, names: Names) -> None:
        self._error, self._number, self._names = error, number, names
        self._lines = program.lines
        self._trial = Trial(program, number)
        self._above = blocks.code_above(program.lines, number)[:_LINES_BACK]

    def mistake(self) -> Mistake:
        error, number = self._error, self._number
        line = self._line(number)
        strange = habits.strange_character(line)
        if found := self._not_python(line) or self._braces():
            return found
        if rule := facts.first_true(facts.RULES, error.msg):
            return Mistake(number, rule)
        if isinstance(error, IndentationError) and not strange:
            if "unexpected unindent" in error.msg:
                return blocks.try_without_except(self._lines, number)
            if "expected an" not in error.msg and not isinstance(error, TabError):
                trial = self._trial
                found = blocks.misplaced_above(trial, number) or blocks.stray_branch(trial, number)
            return found or blocks.explain_indent(error, self._trial, number)
        # After three quotes the line is prose, which enough repairs would turn into code.
        is_prose = "triple-quoted" in error.msg
        if not is_prose and (found := self._repaired(_single) or self._repaired(_combined)):
            return found
        if not line.inside and (found := blocks.stray_branch(self._trial, number)):
            return found
        if "expected 'except'" in error.msg:
            return blocks.try_without_except(self._lines, number)
        advice = (
            (strange and strange[1])
            or facts.first_true(facts.PAIRS, error.msg)
            or (not line.inside and facts.first_true(facts.FORMS, line.shape))
            or facts.first_true(facts.MESSAGES, error.msg)
        )
        if advice:
            return Mistake(number, advice)
        statement = {n: self._line(n) for n in sorted(self._suspects())}
        return where_it_stops(statement) or Mistake(number, _unreadable(error))

    def repairs(self) -> Iterator[tuple[Mistake, str]]:
        if not isinstance(self._error, IndentationError):
            for repairs in _single, _combined, _one_sign_changed:
                tried = self._tried(repairs, with_odd=True)
                yield from ((m, text) for m, text, verdict in tried if verdict is Verdict.COMPILES)
        yield from blocks.indents_that_fit(self._trial, self._number)

    def _not_python(self, line: Line) -> Mistake | None:
        if re.match(r"Python \d+\.\d+", line.code) and any(
            text.startswith(">>>") for text in self._lines
        ):
            advice = (
                "This file is a saved copy of Python's shell, and not a program. Start a new file, "
                "and copy in only your own code, without the >>> and ... before it or what "
                "Python answered."
            )
            return Mistake(self._number, advice)
        fact = facts.first_true(facts.FOREIGN, line.shape)
        return Mistake(self._number, fact) if fact else None

    def _braces(self) -> Mistake | None:
        """Python takes a block in braces for a dictionary, and may stop some lines later."""
        for number in [*reversed(self._above), self._number]:
            shape = shape_of(code_of(self._lines[number - 1]))
            if _BRACED_BLOCK.search(shape):
                line = replace(self._line(number), inside="")
                header = replace(line, code=line.code[: shape.rfind("{")].strip("}: ") + ":")
                for repair in _all_certain(header):
                    reason = f"{habits.BRACES} {repair.reason}"
                    return Mistake(number, _advice(repair._replace(reason=reason)))
                return Mistake(number, habits.BRACES)
        return None

    def _repaired(self, repairs: Repairs) -> Mistake | None:
        second_best = None
        for mistake, text, verdict in self._tried(repairs):
            if mistake.line and not self._open_before(mistake.line) and is_useless(dedent(text)):
                continue
            if not verdict and mistake.line and text.endswith(":") and "\n" not in text:
                verdict, next_step = blocks.once_indented(self._trial, mistake.line, text)
                mistake = mistake._replace(advice=f"{mistake.advice}\n{next_step}")
            if verdict is Verdict.COMPILES:
                return mistake
            if verdict and not second_best:
                second_best = mistake
        return second_best

    def _tried(
        self, repairs: Repairs, with_odd: bool = False
    ) -> Iterator[tuple[Mistake, str, Verdict]]:
        """Each with the whole text of its line."""
        lines = [(number, self._line(number)) for number in self._suspects()]
        tried = {(number, line.code) for number, line in lines}
        for number, repair in repairs(lines):
            if self._trial.is_spent:
                break
            if (number, repair.code) in tried or (repair.is_odd and not with_odd):
                continue
            tried.add((number, repair.code))
            indent = indent_of(self._lines[number - 1])
            text = indent + repair.code.replace("\n", f"\n{indent}")
            yield Mistake(number, _advice(repair)), text, self._trial.verdict({number: text})

    def _suspects(self) -> list[int]:
        """Python's line, and the others of the same statement, where the mistake may really be."""
        numbers = [self._number]
        for number in self._above[:8]:
            if not self._open_before(numbers[-1]) and not self._lines[number - 1].endswith("\\"):
                break
            numbers.append(number)
        last = self._number
        while last < min(self._number + 12, len(self._lines)) and self._open_before(last + 1):
            last += 1
            is_item = len(indent_of(self._lines[last - 1])) > len(
                indent_of(self._lines[self._number - 1])
            )
            if is_item or last <= (self._error.end_lineno or 0):
                numbers.append(last)
        return [
            n
            for n in numbers
            if code_of(self._lines[n - 1]) and len(self._lines[n - 1]) <= LONGEST_LINE
        ]

    def _line(self, number: int) -> Line:
        text = self._lines[number - 1]
        following = next(filter(code_of, self._lines[number : number + _LINES_BACK]), "")
        opens_block = len(indent_of(following)) > len(indent_of(text))
        return Line(code_of(text), self._names, opens_block, self._open_before(number))

    def _open_before(self, number: int) -> str:
        earlier = self._lines[max(number - 1 - _LINES_BACK, 0) : number - 1]
        return still_open("".join(shape_of(code_of(text)) for text in earlier))


def _single(lines: list[tuple[int, Line]]) -> Iterator[tuple[int, Repair]]:
    for repairer in _REPAIRERS:
        for number, line in lines:
            yield from ((number, repair) for repair in repairer(line))


def _combined(lines: list[tuple[int, Line]]) -> Iterator[tuple[int, Repair]]:
    """For a line with several mistakes."""
    for number, line in lines[:1]:
        certain = list(_all_certain(line))
        firsts = certain.copy()
        for repairer in (
            punctuation.quotes,
            words.respelt_keyword,
            punctuation.equals_for_comparing,
            punctuation.unclosed_bracket,
        ):
            is_guess = repairer is punctuation.equals_for_comparing and line.code.startswith(
                "print"
            )
            firsts += [] if is_guess else list(repairer(line))[:2]
        for first in firsts:
            for _, second in _single([(number, replace(line, code=first.code))]):
                if not second.code.startswith("#"):
                    if first not in certain:  # two guesses are too many to write out
                        second = _weighed(second, line)._replace(is_guess=True)
                    reason = f"{_sentence(first.reason)} {second.reason}"
                    yield number, second._replace(reason=reason)


def _one_sign_changed(lines: list[tuple[int, Line]]) -> Iterator[tuple[int, Repair]]:
    """Too weak a guess to be advice, unless the mended program is then seen to work."""
    for number, line in lines[:1]:
        for sign in line.find(r"([^\w\s\x01\"'])(?= *\1)|(?<!\w)[$?!@`~.;:]|[$?!@`~.;:](?!\w)"):
            reason = f"Python does not expect a {sign[0]} here."
            yield number, Repair(line.put(*sign.span(), "").strip(), reason)
        for sign in line.find(r"(?<![=!<>])=(?!=)"):
            yield number, Repair(line.put(*sign.span(), "=="), "To compare two things, use ==.")


def _sentence(reason: str) -> str:
    return reason if reason.endswith(".") else f"{reason}."


def _advice(repair: Repair) -> str:
    if not repair.code or repair.is_guess:
        return repair.reason
    if "\n" in repair.code:
        return "\n    ".join([f"{repair.reason}\nWrite:", *repair.code.split("\n")])
    return f"{repair.reason}\nWrite: {repair.code}"


def _unreadable(error: SyntaxError) -> str:
    """Python's message goes without its guess, which no repair has borne out."""
    message = re.split(r"[.;,]? *(?:Perhaps|Maybe|Did you|Is this|perhaps|did you)", error.msg)[0]
    detail = "" if message.startswith(("invalid syntax", "expected")) else f" ({message[:100]})"
    return f"Python cannot read this line{detail}. Look closely at it and at the line above."
