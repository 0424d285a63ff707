"""The reference keeps up with the command."""

import re
from pathlib import Path

REFERENCE = (Path(__file__).parents[2] / "docs" / "commands.md").read_text(encoding="utf-8")


def listed_commands(help_text):
    return re.findall(r"^  ([a-z]+)  ", help_text.partition("Subcommands:")[2], re.MULTILINE)


def test_every_command_and_option_is_in_the_reference(cli):
    commands = listed_commands(cli("--help").stdout)
    assert "build" in commands
    assert [name for name in commands if not re.search(rf"`{name} (WS|INPUT)", REFERENCE)] == []

    texts = [cli(name, "--help").stdout for name in commands]
    texts += [cli("assess", "ws", step, "--help").stdout for step in listed_commands(cli("assess", "--help").stdout)]
    options = set(re.findall(r"^  (?:-\w,)?(--?[a-z-]+)", "".join(texts), re.MULTILINE))
    assert "--qrels" in options
    assert options - set(re.findall(r"--?[a-z-]+", REFERENCE)) == set()
