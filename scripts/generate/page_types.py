"""web/src/operations.ts: what each operation takes and returns."""

from typing import Any


def _type_of(option: dict[str, Any]) -> str:
    plain = {"flag": "boolean", "integer": "number", "integers": "number | number[] | string", "number": "number"}
    item = " | ".join(f'"{choice}"' for choice in option["choices"].split())
    item = item or plain.get(option["type"], "string | number")
    return str(item + f" | Array<{item}>" * option["is_list"] + " | Record<string, unknown>" * option["takes_table"])


def _arguments(options: list[dict[str, Any]]) -> str:
    members = (
        f"    /** {option['help']}. */\n    {option['name']}"
        + (f": {_type_of(option)};\n" if option["required"] else f"?: {_type_of(option)} | null;\n")
        for option in options
    )
    return "{\n" + "".join(members) + "  }"


def page_types(described: dict[str, Any]) -> str:
    operations = described["operations"].items()
    pieces = ["// Generated from the operations' declarations by scripts/generate."]
    pieces += [f"export interface {name} {members}" for name, members in described["types"].items()]
    pieces += ["export interface Results {", *(f"  {name}: {about['result']};" for name, about in operations), "}"]
    pieces += ["export interface Arguments {"]
    pieces += [f"  {name}: {_arguments(about['options'])};" for name, about in operations]
    return "\n".join([*pieces, "}\n"])
