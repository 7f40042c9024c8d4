"""The class: those in this download, and those whom only the folder of marks remembers.

The folder keeps each student's latest program. So one who is missing from a download is marked,
compared and shown like any other.
"""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from outfox.exercises.exercise import Exercise
from outfox.exercises.student_files import StudentFiles
from outfox.marking import grading
from outfox.marking.journal import Journal, digest_of
from outfox.marking.marks import Marking
from outfox.marking.submissions.submission import Student, Submission

CLASS = "class"  # under which the journal remembers it


@dataclass(frozen=True)
class Member(Submission):
    """A student's row. One who is absent has no `files`, and either a `program` or a `marking`."""

    work: str = ""  # a digest of the code, which is empty if there is none
    documents: str = ""  # a digest of the files, if there is no code
    program: StudentFiles | None = None  # with a digest in place of each file's text
    marking: Marking | None = None  # if there is no program to run
    is_absent: bool = False
    read_as: str = ""  # the label that the download gave, if the row has kept an earlier one
    downloads: Mapping[str, str] = field(default_factory=dict)  # the `hand_in` in each, by path

    @property
    def content(self) -> str:
        """What the teacher looks at, and gives a score for."""
        return self.work or self.documents

    @property
    def hand_in(self) -> str:
        return digest_of([self.program, self.documents, self.student.canvas_files])

    @property
    def key(self) -> str:
        """A label changes when a namesake joins the class, and an id does not."""
        return f"id {self.student.id}" if self.student.id else f"name {self.label}"


def handed_in(exercise: Exercise, submission: Submission) -> Member:
    found = grading.program_in(exercise, submission.files)
    if isinstance(found, Marking):
        documents = digest_of(sorted(file.digest() for file in submission.files))
        return Member(**vars(submission), documents=documents, marking=found)
    work = digest_of(found.whole_text)
    return Member(**vars(submission), work=work, program=_with_texts(found, digest_of))


def remembered(facts: Mapping[str, Any]) -> list[Member]:
    return [_from_stored(fields) for fields in facts.get(CLASS, [])]


def as_before(earlier: Sequence[Member], present: Sequence[Member]) -> list[Member]:
    """Each with the label of their earlier row, though this run reads another name in their work.

    A label such as "robot(1)" passes from student to student. So a row is theirs only if it has
    their program, or was kept for them before, or its label is their file's and spells their name.
    """
    known = {each.label for each in earlier}
    labels = {each.label for each in present}
    free = [each for each in earlier if not each.student.id and each.label not in labels]

    def is_theirs(row: Member, member: Member) -> bool:
        name = member.student.name
        if row.label.casefold() == member.label.casefold():
            return True
        if row.work == member.work != "":
            is_namesake = row.shares_name and row.student.name == name
            return is_namesake or row.label in member.other_labels or row.read_as == member.label
        is_own_file = row.label == member.file_label and _spells(row.label, name)
        return row.read_as == member.label or is_own_file

    members = []
    for member in present:
        rows = [] if member.student.site or member.label in known else free
        if row := next((each for each in rows if is_theirs(each, member)), None):
            free.remove(row)
            student = member.student._replace(full_name=member.label)
            members.append(replace(member, label=row.label, student=student, read_as=member.label))
        else:
            members.append(member)
    return members


def _spells(label: str, name: str) -> bool:
    """Whether it is words of the name, and initials: "alee" for Ann Lee, not "robot" for Rob."""
    words = sorted(name.casefold().split(), key=len, reverse=True)
    rest = letters = "".join(filter(str.isalpha, label.casefold()))
    for word in words:
        rest = rest.replace(word, "", 1)
    return len(letters) - len(rest) > 1 and set(rest) <= {word[0] for word in words}


def latest(earlier: Sequence[Member], present: Sequence[Member], download: str) -> list[Member]:
    """Each, or their earlier row if another download has replaced this very work since.

    A teacher runs the first command again after every adjustment, and that must undo nothing.
    """
    rows = {each.key: each for each in earlier if not each.is_nameless}
    members = []
    for member in present:
        row = rows.get(member.key, member)
        if row.downloads.get(download) == member.hand_in != row.hand_in:
            members.append(row)
        else:
            members.append(replace(member, downloads={**row.downloads, download: member.hand_in}))
    return members


def absent(
    earlier: Sequence[Member], present: Sequence[Member], file_names: Collection[str]
) -> list[Member]:
    """`file_names` are those in the download, of which another reading could have made students."""
    keys, programs = {each.key for each in present}, {each.content for each in present}

    def is_renamed(member: Member) -> bool:
        if member.shares_name and any(each.student.name == member.student.name for each in present):
            return member.file_label in file_names  # under the name that it has been given since
        was_a_file_name = member.is_nameless or member.label in file_names
        return not member.student.id and was_a_file_name and member.content in programs

    def has_new_row(member: Member) -> bool:
        # Other work that is called "robot(1)" need not be this student's.
        return member.key in keys and not (member.is_nameless and member.content)

    return [each for each in earlier if not has_new_row(each) and not is_renamed(each)]


class ClassList:
    """Programs are read again whenever they are needed, since they may not fit in memory."""

    def __init__(self, exercise: Exercise, journal: Journal, members: Sequence[Member]) -> None:
        self._exercise, self._journal = exercise, journal
        self.members = sorted(_labelled(members), key=lambda m: (m.label.casefold(), m.label))
        self._by_label = {each.label: each for each in self.members}

    def program(self, label: str) -> StudentFiles | Marking:
        """The student's program, or their marking if there is none to run."""
        member = self._by_label[label]
        if member.marking:
            return grading.renewed(self._exercise, member.marking)
        if member.is_absent and member.program:
            return _with_texts(member.program, self._journal.text)
        return grading.program_in(self._exercise, member.files)

    def work_of(self, label: str) -> StudentFiles | None:
        found = self.program(label)
        return None if isinstance(found, Marking) else found

    def texts(self, labels: Iterable[str]) -> Iterator[tuple[str, str]]:
        for label in labels:
            if work := self.work_of(label):
                yield label, work.whole_text

    def remember(self, facts: Mapping[str, Any]) -> None:
        members = [stored(self._kept(each)) for each in self.members]
        self._journal.remember({CLASS: members, **facts})

    def _kept(self, member: Member) -> Member:
        found = self.program(member.label)
        if isinstance(found, Marking):
            return replace(member, program=None, marking=found)
        return replace(member, program=_with_texts(found, self._journal.keep_text))


def _with_texts(work: StudentFiles, changed: Callable[[str], str]) -> StudentFiles:
    return work._replace(
        text=changed(work.text),
        helpers={name: changed(text) for name, text in work.helpers.items()},
        data={name: changed(text) for name, text in work.data.items()},
    )


def _labelled(members: Sequence[Member]) -> Iterator[Member]:
    """Namesakes who came in different downloads need their ids too."""
    namesakes, taken = Counter(each.student.name for each in members), set()
    for member in members:
        label, student = member.label, member.student
        if student.id and namesakes[student.name] > 1:
            label = f"{student.name} ({student.id})".strip()
        while label in taken:
            label += " (another)"
        taken.add(label)
        yield replace(member, label=label)


def stored(member: Member) -> dict[str, Any]:
    fields = {name: value for name, value in vars(member).items() if name != "files"}
    return fields | {
        "student": member.student._asdict(),
        "program": member.program and member.program._asdict(),
        "marking": member.marking and member.marking.stored(),
        "is_absent": True,
    }


def _from_stored(fields: dict[str, Any]) -> Member:
    student: dict[str, Any] = {
        name: tuple(v) if isinstance(v, list) else v for name, v in fields["student"].items()
    }
    parts: dict[str, Any] = {
        "files": (),
        "student": Student(**student),
        "program": fields["program"] and StudentFiles(**fields["program"]),
        "marking": fields["marking"] and Marking.from_stored(fields["marking"]),
    }
    return Member(**fields | parts)
