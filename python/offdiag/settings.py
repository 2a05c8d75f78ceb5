"""Updates an experiment file, which is JSON with comments, and keeps the user's values, comments and layout."""

import json
import re
from dataclasses import dataclass
from typing import Any

_STRING = r'"(?:[^"\\]|\\.)*"'
_MISSING = object()


@dataclass
class _Member:
    start: int
    value_start: int
    value_end: int
    # The offset after the following comma, if there is one.
    end: int
    value: Any


def _blank_matches(pattern: str, text: str) -> str:
    """Replaces the matches of `pattern` outside strings with spaces, which preserves every offset."""
    return re.sub(f"({_STRING})|{pattern}", lambda match: match[1] or " " * len(match[0]), text)


def _blank_comments(text: str) -> str:
    return _blank_matches(r"//[^\n]*|/\*[\s\S]*?\*/", text)


def _to_strict_json(text: str) -> str:
    return _blank_matches(r",(?=\s*[}\]])", _blank_comments(text))


def parse_settings(text: str) -> Any:
    return json.loads(_to_strict_json(text))


def _list_members(text: str) -> dict[str, _Member]:
    strict_text, uncommented_text = _to_strict_json(text), _blank_comments(text)
    members = {}
    offset = strict_text.index("{") + 1
    while key := re.compile(rf"\s*({_STRING})\s*:\s*").match(strict_text, offset):
        value, value_end = json.JSONDecoder().raw_decode(strict_text, key.end())
        comma = re.compile(r"\s*,").match(uncommented_text, value_end)
        offset = comma.end() if comma else value_end
        members[json.loads(key[1])] = _Member(key.start(1), key.end(), value_end, offset, value)
    return members


def merge_settings(text: str, base: dict[str, Any], settings: dict[str, Any], depth: int = 1) -> str:
    """Applies the changes from `base`, the previously recorded settings, to `settings` on the object in `text`."""
    indent = "\n" + "  " * depth
    for key in {**base, **settings}:
        old, new = base.get(key, _MISSING), settings.get(key, _MISSING)
        if old == new:
            continue
        members = _list_members(text)
        member = members.get(key)
        new_text = "" if new is _MISSING else json.dumps(new, indent=2).replace("\n", indent)
        if member is None:
            if old is _MISSING:
                last = next(reversed(members.values()), None)
                offset = last.value_end if last else _blank_comments(text).index("{") + 1
                text = f"{text[:offset]}{',' if last else ''}{indent}{json.dumps(key)}: {new_text}{text[offset:]}"
        elif new is _MISSING:
            text = _remove_member(text, member, old, indent)
        elif isinstance(new, dict) and isinstance(member.value, dict):
            value_text = text[member.value_start : member.value_end]
            new_text = merge_settings(value_text, old if isinstance(old, dict) else {}, new, depth + 1)
            text = text[: member.value_start] + new_text + text[member.value_end :]
        elif member.value == old:
            text = text[: member.value_start] + new_text + text[member.value_end :]
    return text


def _remove_member(text: str, member: _Member, old: Any, indent: str) -> str:
    """An edited model refers to files that no longer exist, so it becomes a comment. Other edited values stay."""
    before, member_text, after = text[: member.start], text[member.start : member.end], text[member.end :]
    if member.value == old and _blank_comments(member_text) == member_text:
        return before.rstrip(" ") + after.removeprefix("\n")
    if isinstance(old, dict) or member.value == old:
        return before + indent.join(f"// {line.strip()}" for line in member_text.splitlines()) + indent + after
    return text
