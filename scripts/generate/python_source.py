"""topicsmith/_operations.py: a method with real keywords and a docstring for each operation."""

import ast
import textwrap
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from methods import EXTRAS, HELP, JSON_ONLY, METHODS, TYPES, Extra, Method

_FRAMES = ast.parse((Path(__file__).parents[2] / "python/topicsmith/frames.py").read_text(encoding="utf-8"))
RESULTS = {node.name: node for node in _FRAMES.body if isinstance(node, ast.FunctionDef)}

_HEAD = '''"""Generated from the operations' declarations by scripts/generate."""

from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any, Literal, TypedDict

import pandas as pd
from numpy.typing import ArrayLike
from typing_extensions import Never, Self

from . import _counting, _matrices, frames
from ._arguments import check_call
from ._handle import FilePath, Folder, Part
from ._inputs import Documents
from .frames import HitFrame, TopicFrame
from .hooks import Embedder, Lemmatizer, Tokenizer, TopicFunction
'''


@dataclass
class Keyword:
    name: str
    option: str  # the operation's name for it
    type: str
    default: str  # as source; empty if it is required
    help: str


def all_methods(described: dict[str, Any]) -> list[Method]:
    listed = {method.operation for method in METHODS}
    others = {
        form["operation"]: " ".join(flag["key"] for flag in form["flags"] if not flag["spelling"].startswith("-"))
        for form in described["forms"]
        if form["operation"] and form["operation"] not in listed
    }
    return METHODS + [Method(f"Workspace.{name}", name, positional) for name, positional in others.items()]


def usual_text(option: dict[str, Any]) -> str:
    return str(option["usual"] or ("" if option["type"] == "flag" else option["default_value"]))


def _type_of(option: dict[str, Any]) -> str:
    if option["choices"] and option["name"] != "format":  # formats have other names too
        item = f"Literal[{', '.join(map(repr, option['choices'].split()))}]"
    else:
        plain = {"flag": "bool", "integer": "int", "integers": "int | Sequence[int]", "number": "float"}
        item = "FilePath" if option["names_files"] else plain.get(option["type"], "str")
    return str(item + f" | Iterable[{item}]" * option["is_list"] + " | Mapping[str, Any]" * option["takes_table"])


def _default_of(option: dict[str, Any]) -> str:
    value = option["default_value"]
    if not value or option["group"] == "training":  # there only what is given may override a settings file
        return "None"
    return str(value.capitalize() if option["type"] == "flag" else repr(value) if option["type"] == "text" else value)


def keywords_of(method: Method, options: list[dict[str, Any]]) -> list[Keyword]:
    keywords: list[Keyword] = []

    def add_extras(extras: tuple[Extra, ...]) -> None:
        keywords.extend(Keyword(extra.name, extra.name, extra.type, "None", extra.help) for extra in extras)

    for option in options:
        name = option["name"]
        if name in JSON_ONLY or name in method.without.split():
            continue
        text = HELP.get(name, option["help"])
        if option["default_value"] == "true":
            text = f"If False: {text[0].lower()}{text[1:]}"
        if usual_text(option):
            text += f". Default: {usual_text(option)}"
        kind = method.types.get(name) or TYPES.get(name) or _type_of(option)
        default = "" if option["required"] else _default_of(option)
        keywords.append(Keyword(method.renamed.get(name, name), name, kind, default, text))
        add_extras(tuple(extra for extra in EXTRAS.get(name, ()) if extra.name not in method.without.split()))
    add_extras(method.extras)
    for keyword in keywords:
        keyword.default = "" if keyword.name in method.required.split() else keyword.default
    first = method.positional.replace("*", "").split()
    return sorted(keywords, key=lambda keyword: first.index(keyword.name) if keyword.name in first else len(first))


def _parameters(method: Method, keywords: list[Keyword]) -> list[str]:
    parameters = [
        f"*{keyword.name}: str"
        if f"*{keyword.name}" in method.positional.split()
        else f"{keyword.name}: {keyword.type}"
        + " | None" * (keyword.default == "None")
        + f" = {keyword.default}" * bool(keyword.default)
        for keyword in keywords
    ]
    if "*" not in method.positional:
        parameters.insert(len(method.positional.split()), "*")
    # So that the error names the right keywords, and a type checker still refuses any other.
    return ["self" if method.result else "cls", *parameters, "**unknown: Never"]


def _method_source(method: Method, operation: dict[str, Any]) -> str:
    keywords = keywords_of(method, operation["options"])
    result = RESULTS.get(method.result)
    returns = ast.unparse(result.returns) if result and result.returns else "Self"
    words = method.body.replace(",", " ").replace("(", " ").replace(")", " ").replace("=", " ").split()
    passed = [f"{keyword.option!r}: {keyword.name}" for keyword in keywords if keyword.name not in words]
    passed += [f"{name!r}: {value}" for name, value in method.fixed.items()]
    call = f"{method.operation!r}, {{{', '.join(passed)}}}"
    required = ", ".join(f"{keyword.name}={keyword.name}" for keyword in keywords if not keyword.default)
    check = f"check_call({'self' if result else 'cls'}.{method.name.partition('.')[2]}, unknown, {required})"
    lines = [f'"""{method.summary or operation["summary"]}.', "", "Parameters", "----------"]
    for keyword in keywords:
        lines += [
            keyword.name,
            *textwrap.wrap(keyword.help + ".", 100, initial_indent="    ", subsequent_indent="    "),
        ]
    if result:
        lines += ["", "Returns", "-------", returns, f"    {ast.get_docstring(result)}"]
    body = "\n".join([*lines, '"""', check, method.body.format(result=method.result, call=call)])
    parameters = "".join(f"    {parameter},\n" for parameter in _parameters(method, keywords))
    head = "@classmethod\n" * (not result) + f"def {method.name.partition('.')[2]}(\n{parameters}) -> {returns}:\n"
    return textwrap.indent(head + textwrap.indent(body, "    "), "    ")


def python_source(described: dict[str, Any]) -> str:
    operations, methods = described["operations"], all_methods(described)
    pieces = [_HEAD]
    for owner, base in (("Workspace", "Folder"), ("Bank", "Part"), ("Assessment", "Part")):
        own = [method for method in methods if method.name.startswith(owner + ".")]
        sources = "\n\n".join(_method_source(method, operations[method.operation]) for method in own)
        pieces.append(f"class {owner}Operations({base}):\n{sources}\n")
    keywords = keywords_of(methods[0], operations["build"]["options"])[2:]
    keywords = [keyword for keyword in keywords if keyword.name != "vectors"]  # on a cluster it means another thing
    fields = "".join(f"    {keyword.name}: {keyword.type}\n    {keyword.help!r}\n" for keyword in keywords)
    return "\n\n".join([*pieces, f"class BuildOptions(TypedDict, total=False):\n{fields}"])
