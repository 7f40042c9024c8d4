"""The course: its lessons are data in chapters/, and their worlds are drawn in families/.

A lesson is a table with the keys of `Lesson`. Never change an `id`: students' files and teachers'
assignments use it. The chapter's .answers.toml, which stays out of the wheel, the site and the
Gradescope zip, has its `solution`; `wrong`, pairs of some text of that and what a learner might
write instead; and `steps`, a program for each step but the last.

The tests check that the solution wins every world, and that the wrong answers, the starter and the
solution of the lesson before all lose. A solution may use only what an example has shown by then,
or what `taught_in_words` holds.
"""
