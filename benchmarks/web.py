"""The browser's targets, each beside its baseline in the same run.

    python benchmarks/web.py [--words FILE] [--rounds N] [--only-class [EXERCISE...]]

It needs the `browser` extra, and Chromium on PATH. Times are taken inside the page, and every
start is a first visit: nothing is cached.
"""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager, suppress
from pathlib import Path
from statistics import median

from playwright.sync_api import sync_playwright

ROOT = Path(__file__).resolve().parent.parent
sys.path.insert(0, str(ROOT))

from classroom import class_of  # noqa: E402

from outfox import limits  # noqa: E402
from outfox.exercises import catalogue, handout  # noqa: E402
from outfox.web import builder, packages  # noqa: E402
from tests.exercises.support import write_folder  # noqa: E402
from tests.web.chromium import launch, serving  # noqa: E402
from tests.web.teacher import Teacher, dropped, marks_in  # noqa: E402

WINNER = ROOT / "examples" / "robot" / "wins_everywhere.py"
GUESSES = "etaoinshrdlcumwfgypbvkjxqz"
LENGTHS = range(3, 13)
FIRST_WORDS = {"house": "Help me", "robot": "Drive the robot", "hangman": "I am thinking"}

CLASS_SIZE, CLASS_EXERCISES = 30, ["robot", "house", "hangman"]
EXERCISES = ["house", "hangman", "hangman-game"]
# The answers that start each model game, and then its turns.
GAMES = {"house": (["house.txt"], "ew" * 50), "hangman-game": (["8", "10"], "eaiotnsr")}
TYPE_LINE = """(line) => {
  const asked = until(() => document.getElementById("bench-prompt").textContent);
  document.getElementById("bench-line").value = line;
  return timed(asked, () => document.getElementById("bench-typing").requestSubmit());
}"""

RUN_AND_STEP = """async (game) => {
  const load = (name) => import(`./${document.documentElement.dataset.release}/js/${name}.js`);
  const [python, { Watch }] = await Promise.all([load("python"), load("workbench/watch")]);
  const start = performance.now();
  await python.callApart("exercises.run", game);
  const ran = performance.now();
  const { turn, frames } = await python.callApart("exercises.step", game);
  if (turn !== game.typed.length) throw new Error(`The game ended in turn ${turn}.`);
  const watch = new Watch("bench");
  watch.load(frames);
  watch.show(0);
  return [ran - start, performance.now() - ran];
}"""

GUESS = """(key) => {
  const used = () => document.querySelectorAll(".letters :is(.hit, .miss)").length;
  const before = used();
  const press = new KeyboardEvent("keydown", { key, bubbles: true });
  return timed(until(() => used() > before), () => document.body.dispatchEvent(press));
}"""
THINK = """async ([text, lengths, letters]) => {
  const { call } = await import(`./${document.documentElement.dataset.release}/js/python.js`);
  const list = text ? { file: new File([text], "words.txt") } : {};
  await call("hangman.describe", list); // as Settings does, before any game
  const thoughts = [];
  const think = async (name, parameters) => {
    const start = performance.now();
    return call(name, parameters).finally(() => thoughts.push(performance.now() - start));
  };
  let pause;
  for (const length of lengths) {
    const setup = { ...list, length, seed: "1" };
    let game = await think("hangman.start", { setup });
    pause = 1000 * game.pause;
    for (const typed of letters) {
      if (!game.over) game = await think("hangman.guess", { setup, guessed: game.guessed, typed });
    }
  }
  return [pause, thoughts];
}"""

BARE_PAGE = """<!doctype html><p id="says"></p><script type="module">
import createPyodideModule from "./FOLDER/vendor/pyodide.asm.js";
import { loadPyodide } from "./FOLDER/vendor/pyodide.js";
const pyodide = await loadPyodide({ indexURL: "./FOLDER/vendor/", createPyodideModule });
says.textContent = pyodide.runPython("'ready'");
</script>"""

# Installed before the page's own scripts, so that no moment is seen late.
CLOCK = """
window.until = (test) => new Promise((resolve) => {
  const observer = new MutationObserver(() => {
    if (test()) resolve(performance.now()), observer.disconnect();
  });
  observer.observe(document, { childList: true, subtree: true });
});
window.said = (id, words) => until(() => document.getElementById(id)?.textContent.includes(words));
window.timed = async (finished, action) => {
  const start = performance.now();
  action();
  const tooLong = new Promise((_, reject) => setTimeout(reject, 120_000, new Error("no answer")));
  return (await Promise.race([finished, tooLong])) - start;
};
"""


@contextmanager
def first_visit(browser, url, element, words):
    """Yield a page, and the milliseconds from asking for it until `element` says `words`."""
    with browser.new_context() as context:
        page = context.new_page()
        page.add_init_script(f"{CLOCK}; window.started = said({element!r}, {words!r})")
        page.goto(url)
        yield page, page.evaluate("started")


def game_visit(browser, url, game):
    return first_visit(browser, f"{url}#{game}", f"{game}-says", FIRST_WORDS[game])


def settle(page):
    """Wait until the page has stopped working in the background."""
    page.get_by_text("works offline").wait_for()
    for worker in page.workers:
        worker.evaluate("0")
    page.wait_for_timeout(4000)


def start_rows(browser, url, rounds):
    times = {name: [] for name in ["bare", "drawn", *FIRST_WORDS]}
    for _ in range(rounds):
        with first_visit(browser, f"{url}bare.html", "says", "ready") as (_, elapsed):
            times["bare"].append(elapsed)
        for game in FIRST_WORDS:
            with game_visit(browser, url, game) as (page, elapsed):
                times[game].append(elapsed)
                paint = "performance.getEntriesByName('first-contentful-paint')[0].startTime"
                times["drawn"].append(page.evaluate(paint))
    bare = median(times["bare"])
    drawn = median(times["drawn"])
    baseline = f"{ms(bare)} (bare Pyodide)"
    yield "Drawn before Python has loaded", ms(drawn), baseline, drawn / bare, drawn < bare
    for game in FIRST_WORDS:
        yield compared(f"Playable: {game}", median(times[game]), bare, "bare Pyodide", 1.3)


def proof_row(browser, url, rounds):
    in_page, on_command_line = [], []
    with game_visit(browser, url, "robot") as (page, _):
        page.locator(".cm-content:visible").fill(WINNER.read_text("utf-8"))
        settle(page)
        for _ in range(rounds):
            click = "() => document.getElementById('robot-prove').click()"
            in_page.append(page.evaluate(f"timed(said('robot-says', 'Proved'), {click})"))
            page.wait_for_timeout(3000)  # for the confetti to fall
            command = [sys.executable, "-m", "outfox", "robot", "prove", WINNER]
            start = time.perf_counter()
            subprocess.run(command, check=True, capture_output=True)
            on_command_line.append(1000 * (time.perf_counter() - start))
    return compared("A proof", median(in_page), median(on_command_line), "command line", 4)


def workbench_rows(browser, url, rounds):
    """The model answer. A first Check has modules to compile, as every command has to import."""
    for name in EXERCISES:
        exercise = catalogue.built_in(name)
        with first_visit(browser, f"{url}#code/{name}", "python-state", "ready") as (page, _):
            page.locator(".cm-content:visible").fill(exercise.model_answer())
            settle(page)
            in_page, on_command_line = [], []
            for _ in range(rounds):
                in_page.append(check_time(page))
                on_command_line.append(command_line_check_time(exercise))
            baseline = median(on_command_line)
            yield compared(f"First Check: {name}", in_page[0], baseline, "command line", 4)
            yield compared(f"Check: {name}", median(in_page), baseline, "command line", 4)
            if name in GAMES:
                yield console_row(page, name, *GAMES[name])
                yield from stepper_rows(page, name, rounds)


def check_time(page):
    page.evaluate("document.querySelector('#bench-says .bubble').replaceChildren()")
    click = "() => document.getElementById('bench-check').click()"
    elapsed = page.evaluate(f"timed(said('bench-says', ' points.'), {click})")
    page.wait_for_timeout(3000)  # for the confetti to fall
    return elapsed


def command_line_check_time(exercise):
    with tempfile.TemporaryDirectory() as folder:
        program, *_ = handout.write_folder(exercise, Path(folder))
        program.write_text(exercise.model_answer(), "utf-8")
        command = [sys.executable, "-m", "outfox", "check", exercise.id, program]
        start = time.perf_counter()
        subprocess.run(command, check=True, capture_output=True)
        return 1000 * (time.perf_counter() - start)


def console_row(page, name, opening, moves):
    """Each line runs the program again from its start, so the last is set beside the first."""
    page.locator("#bench-run").click()
    page.locator("#bench-line").wait_for()
    times = [page.evaluate(TYPE_LINE, line) for line in [*opening, *moves]][len(opening) :]
    target = f"Console, slowest of {len(times)} turns: {name}: under 1,000 ms"
    slowest = max(times)
    return target, ms(slowest), f"{ms(times[0])} (first turn)", slowest / times[0], slowest < 1000


def stepper_rows(page, name, rounds):
    """Against one request of Run, which plays the whole game. A repeated guess is a turn too."""
    opening, moves = GAMES[name]
    source = catalogue.built_in(name).model_answer()
    typed = [(line, 1.0) for line in [*opening, *(moves * 100)[:100]]]
    for what, lines in ("100 turns", typed), ("its first turn", typed[: len(opening) + 1]):
        game = {"exercise": name, "source": source, "started": 1.0, "typed": lines}
        times = [page.evaluate(RUN_AND_STEP, game) for _ in range(rounds)]
        run, step = map(median, zip(*times, strict=True))
        yield compared(f"Stepper, {what}: {name}", step, run, "Run", 3)


def hangman_rows(browser, url, paths):
    """Every host answers after one pause, which hides the evil host only if it thinks for less."""
    with game_visit(browser, url, "hangman") as (page, _):
        settle(page)
        for path in paths:
            yield thought_row(page, path)
        evil, honest = (median(answer_times(page, host)) for host in ["evil", "honest"])
        yield compared("Wait for the evil host's answer", evil, honest, "the honest host's", 1.1)


def thought_row(page, path):
    """A game at each length, asked of the page's Python directly, and so without the pauses."""
    text = Path(path).read_text("utf-8") if path else ""
    pause, thoughts = page.evaluate(THINK, [text, list(LENGTHS), GUESSES])
    name = Path(path).name if path else "built-in list"
    target = f"Slowest of the evil host's {len(thoughts)} thoughts, {name}: within the pause"
    slowest = max(thoughts)
    return target, ms(slowest), f"{ms(pause)} (the pause)", slowest / pause, slowest <= pause


def answer_times(page, host):
    page.get_by_role("button", name="Settings").click()
    page.locator("#hangman-new [name=host]").select_option(host)
    page.get_by_role("button", name="Start the game").click()
    page.locator("#hangman-settings").wait_for(state="hidden")
    return [page.evaluate(GUESS, letter) for letter in GUESSES[:5]]


def class_rows(browser, url, name):
    """From a first visit to the grid, against `grade`, whose sandbox must be built already."""
    work = class_of(name, CLASS_SIZE)
    with browser.new_context(service_workers="block") as context:
        page = context.new_page()
        start, before = time.perf_counter(), processor_seconds()
        page.goto(url)
        teacher = Teacher(page.evaluate)
        class_id = teacher.call("add", {"assignment": name, "work": dropped(work)})
        teacher.call("mark", class_id)
        seconds = time.perf_counter() - start
        measured = f"{seconds:.0f} s, {processor_seconds() - before:.0f} s of CPU"
        ours = marks_in(teacher.folder_of_marks(class_id)["grades.json"])
    with tempfile.TemporaryDirectory() as folder:
        download, out = write_folder(Path(folder, "work"), work), Path(folder, "marks")
        start, before = time.perf_counter(), processor_seconds()
        command = [sys.executable, "-m", "outfox", "grade", name, download, "--out", out]
        subprocess.run(command, check=True, capture_output=True)
        of_grade = time.perf_counter() - start
        baseline = f"{of_grade:.0f} s, {processor_seconds() - before:.0f} s of CPU (grade)"
        theirs = marks_in((out / "grades.json").read_bytes())
    target = f"Mark a class of {CLASS_SIZE}: {name}: under 180 s"
    yield target, measured, baseline, seconds / of_grade, seconds < 180
    same = sum(ours[label] == theirs[label] for label in theirs)
    target = f"Students whose record is grade's: {name}: all"
    yield target, str(same), str(len(theirs)), same / len(theirs), same == len(theirs)


def processor_seconds():
    """Of this process and all those below it, ended or not. Only Linux says."""
    stats = {}
    for path in Path("/proc").glob("[0-9]*/stat"):
        with suppress(OSError):
            stats[path.parent.name] = path.read_text().rpartition(")")[2].split()
    family = [str(os.getpid())] if stats else []
    for member in family:
        family += [pid for pid, fields in stats.items() if fields[1] == member]
    return sum(sum(map(int, stats[pid][11:15])) / os.sysconf("SC_CLK_TCK") for pid in family)


def size_row(site):
    size = sum(map(len, site.values()))
    pyodide = sum(len(site[path]) for path in site if "/vendor/py" in path)
    measured, baseline = (f"{n / limits.MB:.1f} MB" for n in (size, pyodide))
    return "Size: at most 20 MB", measured, f"{baseline} (Pyodide)", size / pyodide, size <= 20e6


def compared(what, measured, baseline, against, most):
    ratio = measured / baseline
    target = f"{what}: at most {most} times"
    return target, ms(measured), f"{ms(baseline)} ({against})", ratio, ratio <= most


def ms(milliseconds):
    return f"{milliseconds:,.0f} ms"


def rows(browser, site, url, arguments):
    for name in arguments.only_class or CLASS_EXERCISES:
        yield from class_rows(browser, url, name)
    if arguments.only_class is not None:
        return
    yield size_row(site)
    yield from start_rows(browser, url, arguments.rounds)
    yield proof_row(browser, url, arguments.rounds)
    yield from workbench_rows(browser, url, arguments.rounds)
    yield from hangman_rows(browser, url, [None, arguments.words] if arguments.words else [None])


def main():
    parser = argparse.ArgumentParser(description=__doc__.split("\n")[0])
    parser.add_argument("--words", metavar="FILE", help="also time hangman on this list")
    parser.add_argument("--rounds", type=int, default=5, help="times to take the median of")
    parser.add_argument("--only-class", nargs="*", metavar="EXERCISE", help="only mark a class")
    arguments = parser.parse_args()

    site = builder.build(packages.fetch(packages.pinned()))
    folder = next(path for path in site if "/" in path).partition("/")[0]
    bare = {"bare.html": BARE_PAGE.replace("FOLDER", folder).encode()}
    with serving(site | bare) as url, sync_playwright() as playwright:
        browser = launch(playwright)
        print(f"Chromium {browser.version}\n")
        print("| Target | Measured | Baseline | Ratio | Met |\n|---|---|---|---|---|")
        for *cells, ratio, met in rows(browser, site, url, arguments):
            print(f"| {' | '.join(cells)} | {ratio:.2f} | {'yes' if met else 'NO'} |", flush=True)


if __name__ == "__main__":
    main()
