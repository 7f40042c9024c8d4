"""The menu that a bare `outfox` shows on a terminal."""

from outfox.cli import terminal


def choose_command() -> list[str]:
    """The arguments of the command that the player picks, or none if they leave."""
    choices = {
        "1": ["house", "play", "classic"],
        "2": ["robot", "levels"],
        "3": ["hangman", "play"],
    }
    return choices.get(terminal.ask("1 house, 2 robot, 3 hangman: ") or "", [])
