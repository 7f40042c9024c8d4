"""Says why a mark waits: a sentence for each reason, to the teacher or to the student."""

from collections.abc import Mapping

from outfox.marking.marks import Mark, Wait
from outfox.wording import count, listing

_TO_TEACHER = {
    Wait.UNDECIDED: "{undecided} could not be judged: {why}",
    Wait.CLOCK: "It ran out of time, so a quieter computer might give it more.",
    Wait.ONE_SLIP: "It gets {if_mended} with line {line} mended: {code}",
    Wait.SAME_NAME: "A different program has this name too.",
    Wait.TEACHER_POINTS: "Your points for {ungiven} are not given yet.",
}
_TO_STUDENT = {
    Wait.UNDECIDED: (
        "outfox could not judge {undecided}, so a teacher must look at this. They are not lost."
    ),
    Wait.CLOCK: "The program ran out of time, so a teacher must look at it.",
    Wait.ONE_SLIP: (
        "With line {line} mended, it gets {if_mended} of {maximum} points. "
        "So much hangs on that one line that a teacher must look at it."
    ),
    Wait.SAME_NAME: "Your teacher must first confirm whose work this is.",
    Wait.TEACHER_POINTS: "Your teacher has still to give the points for {ungiven}.",
}
_OUR_FAULT_TO_TEACHER = "{undecided} could not be judged, through a fault in outfox."
_OUR_FAULT_TO_STUDENT = (
    "outfox went wrong while it was marking this. That is not your fault, and a teacher must look."
)


def to_teacher(mark: Mark) -> str:
    """Empty if the mark does not wait."""
    return _worded(mark, _TO_TEACHER, _OUR_FAULT_TO_TEACHER)


def to_student(mark: Mark) -> str:
    return _worded(mark, _TO_STUDENT, _OUR_FAULT_TO_STUDENT)


def needs_a_look(mark: Mark) -> bool:
    """The whole class may wait for the teacher's own points, so those alone are no news."""
    return any(reason is not Wait.TEACHER_POINTS for reason in mark.waits)


def is_much_skipped(mark: Mark) -> bool:
    """Such a mark stands, but the skipped checks may deserve some points."""
    return not mark.adjusted and 3 * mark.points_skipped > mark.result.max_score


def _worded(mark: Mark, sentences: Mapping[Wait, str], our_fault: str) -> str:
    result = mark.result
    if result.has_our_fault:
        sentences = {**sentences, Wait.UNDECIDED: our_fault}
    reasons = (c.failure for c in result.checks if c.status == "undecided" and c.failure)
    why = next((each.cause or each.happened or each.summary for each in reasons), "")
    ungiven = [check.name for check, points in mark.teacher_points.items() if points is None]
    fields = {
        "undecided": count(mark.undecided, "point"),
        "why": " ".join(why.split()),
        "if_mended": mark.if_mended,
        "maximum": result.max_score,
        "line": result.repair and result.repair.place.line,
        "code": result.repair and result.repair.place.code,
        "ungiven": listing(ungiven),
    }
    # Only a whole score ends the other waits, and the teacher's points may not stand beside one.
    waits = [each for each in mark.waits if each is not Wait.TEACHER_POINTS] or mark.waits
    return " ".join(sentences[reason].format(**fields) for reason in waits)
