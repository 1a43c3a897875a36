"""The README and docs stay true: their examples run, their links lead somewhere, and they name all that is public."""

import pkgutil
import re
import shlex
from pathlib import Path

import pytest
import typer

import graphweps as gw
from graphweps.commands.app import app
from graphweps.settings import Limits, Settings

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def words(text):
    return " ".join(re.sub(r"─+|\d{4}-\d\d-\d\dT[\d:]+Z", " ", text).split())


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_examples_run_and_print_what_is_shown(page, demo, cli, monkeypatch):
    """A `console` block shows real output, line by line. `...` stands for what is left out."""
    monkeypatch.chdir(demo.parent)
    text, namespace = page.read_text(encoding="utf-8"), {}
    for language, title, code in re.findall(r"^```(\w+)(?: title=\"(.+)\")?\n((?s:.*?))^```", text, re.MULTILINE):
        if title:
            Path(title).write_text(code, encoding="utf-8")
        elif language == "python":
            exec(compile(code, str(page), "exec"), namespace)
        elif language == "console":
            for command, shown in re.findall(r"^\$ graphweps (.*)\n((?:(?!\$ ).*\n)*)", code, re.MULTILINE):
                printed = words(cli(*shlex.split(command, comments=True), status=int("Error:" in shown)).output)
                for part in re.split(r"\n|\.\.\.", shown):
                    assert words(part) in printed, f"graphweps {command}"
    assert not re.findall(r"^[A-Z_]{8,}$", text, re.MULTILINE), "a placeholder"
    for link in re.findall(r"\]\((?!https?:)([^)#]+)", text):
        assert (page.parent / link).exists()


def test_every_command_and_flag_is_documented():
    reference = (ROOT / "docs" / "commands.md").read_text(encoding="utf-8")
    for name, command in typer.main.get_command(app).commands.items():
        assert f"`{name}" in reference
        assert "Example:" in command.help
        flags = [flag for parameter in command.params for flag in parameter.opts if flag.startswith("--")]
        assert [flag for flag in flags if flag not in reference] == []


def test_a_flag_without_a_value_shows_no_placeholder(cli):
    for arguments in (["--help"], ["inspect", "--help"]):
        shown = cli(*arguments).output
        assert "--help" in shown
        assert "bool" not in shown.lower()


def test_every_public_name_and_setting_is_documented():
    library, settings = ((ROOT / "docs" / page).read_text(encoding="utf-8") for page in ("library.md", "settings.md"))
    assert [name for name in gw.__all__ if f"`{name}" not in library] == []
    assert [key for key in (*Settings.__struct_fields__, *Limits.__struct_fields__) if f"{key}`" not in settings] == []


def test_the_functions_named_for_the_thesis_exist():
    table = (ROOT / "docs" / "architecture.md").read_text(encoding="utf-8")
    names = re.findall(r"^\| \d.* \| `([\w.]+)` \|$", table, re.MULTILINE)
    assert len(names) > 15
    assert all(callable(pkgutil.resolve_name(f"graphweps.{name}")) for name in names)


def test_the_readme_leads_to_every_page():
    readme = PAGES[0].read_text(encoding="utf-8")
    assert [page.name for page in PAGES[1:] if f"(docs/{page.name})" not in readme] == []
