"""docs/reference.md: every operation with its options, in each front's spelling."""

import ast
from typing import Any

from methods import EXTRAS, JSON_ONLY, Extra, Method
from python_source import RESULTS, all_methods, usual_text

_HEAD = """# Reference

<!-- Generated from the operations' declarations by `make reference`. -->

Each operation has the same options in the [command](commands.md), in [Python](python.md) and over
[HTTP](workbench.md#the-server). The first column is the keyword in Python and the key in JSON. A + marks a list, whose
option the command takes again and again. Every operation also takes `threads`, by default one per core; results do not
depend on it. The server refuses any value that names a file.
"""

_GROUPS = {
    "input": "See [Input](input.md), [Other tools' files](other-tools.md) and [Customer profiles](profiles.md).",
    "import": "See [Input](input.md) and [Customer profiles](profiles.md).",
    "training": "See [Models](models.md). All but the first two are also the keys of a settings file.",
    "ranking": "See [Search](search.md).",
}


def _row(*cells: str) -> str:
    return "| " + " | ".join(cell.replace("|", "\\|") for cell in cells) + " |"


def _table(rows: list[str]) -> list[str]:
    return [_row("Name", "Command", "Meaning", "Default"), "|---|---|---|---|", *rows, ""] if rows else []


def _typed(flag: dict[str, Any]) -> str:
    return f"{flag['spelling'].split(',')[0]} {flag['label']}".strip()


def _extra_rows(extras: tuple[Extra, ...]) -> list[str]:
    return [_row(f"`{extra.name}`, in Python", "", extra.help, "") for extra in extras]


def _option_rows(option: dict[str, Any], flags: list[dict[str, Any]]) -> list[str]:
    name, meaning = option["name"], option["help"]
    if option["choices"]:
        meaning += ": " + ", ".join(f"`{choice}`" for choice in option["choices"].split())
    if option["default_value"] == "true":
        meaning = f"If false: {meaning[0].lower()}{meaning[1:]}"
    typed = ", ".join(f"`{_typed(flag)}`" for flag in flags if flag["key"] == name)
    title = f"`{name}`" + " +" * option["is_list"] + ", in JSON" * (name in JSON_ONLY)
    usual = "Required" if option["required"] else usual_text(option)
    return [_row(title, typed, meaning, usual), *_extra_rows(EXTRAS.get(name, ()))]


def _usage(form: dict[str, Any]) -> str:
    own = [flag for flag in form["flags"] if not flag["spelling"].startswith("-")]
    chosen = next((_typed(flag) for flag in form["flags"] if flag["spelling"] == form["chosen_by"]), form["chosen_by"])
    words = [chosen, *(flag["spelling"] + "..." * flag["is_repeated"] for flag in own)]
    words = ["WS", *words] if form["workspace"] == "WS" else [*words, "-o WS"]
    return f"`topicsmith {form['command']} {' '.join(filter(None, words))}`"


def _call(method: Method) -> str:
    text = f"`{method.name}({', '.join([*method.positional.split(), '…'])})`"
    text += "".join(f", where `{keyword}` is `{name}`" for name, keyword in method.renamed.items())
    return f"{text}. {ast.get_docstring(RESULTS[method.result])}" if method.result else text


def _own_rows(form: dict[str, Any]) -> list[str]:
    own = [flag for flag in form["flags"] if flag["key"].startswith("-") and flag["key"] != form["chosen_by"]]
    return [_row("", f"`{_typed(flag)}`", flag["help"], "") for flag in own]


def _section(name: str, about: dict[str, Any], forms: list[dict[str, Any]], methods: list[Method]) -> list[str]:
    flags = forms[-1]["flags"] if forms else []
    groups = dict.fromkeys(option["group"] for option in about["options"] if option["group"] in _GROUPS)
    links = ", ".join(f"[{group}](#options-of-{group})" for group in groups)
    rows = [row for option in about["options"] if not option["group"] for row in _option_rows(option, flags)]
    rows += [row for method in methods for row in _extra_rows(method.extras)]
    ways = [*map(_usage, forms), *map(_call, methods), f"`POST /api/{name}`"]
    summary = about["summary"] + "." + f" It takes the options of {links}." * bool(links)
    own = _own_rows(forms[-1]) if forms else []
    return [f"## {name}", "", summary, "", *(f"- {way}" for way in ways), "", *_table(rows + own)]


def reference(described: dict[str, Any]) -> str:
    operations, forms, methods = described["operations"], described["forms"], all_methods(described)
    names = list(dict.fromkeys([form["operation"] for form in forms if form["operation"]] + list(operations)))
    lines = [_HEAD, " · ".join(f"[{name}](#{name})" for name in names), ""]
    for name in names:
        own_forms = [form for form in forms if form["operation"] == name]
        lines += _section(name, operations[name], own_forms, [method for method in methods if method.operation == name])
    for group, text in _GROUPS.items():
        # The operation that has the most of them.
        members = {name: [one for one in operations[name]["options"] if one["group"] == group] for name in names}
        name = max(names, key=lambda name: len(members[name]))
        flags = next(form["flags"] for form in forms if form["operation"] == name)
        rows = [row for option in members[name] for row in _option_rows(option, flags)]
        lines += [f"## Options of {group}", "", text, "", *_table(rows)]
    lines += ["## The command alone", ""]
    for form in (form for form in forms if not form["operation"]):
        summary = form["summary"] or next(flag["help"] for flag in form["flags"] if flag["key"] == form["chosen_by"])
        lines += [f"{_usage(form)}: {summary[0].lower()}{summary[1:]}.", "", *_table(_own_rows(form))]
    return "\n".join(lines)
