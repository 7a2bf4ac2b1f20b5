"""The JSON Schema of a log, as Paipu writes it."""

from typing import Any

import msgspec

from paipu.log.model import FORMAT_VERSION, UNKNOWN, Match
from paipu.log.shape import REQUIRED_FIELDS

_CARDS = {
    "description": 'Cards, such as "S2 HT SB" or ["S2", "HT", "SB"]',
    "type": ["string", "array"],
    "items": {"type": "string"},
}


def log_schema() -> dict[str, Any]:
    (root,), definitions = msgspec.json.schema_components([Match], schema_hook=lambda _: _CARDS)
    for definition in definitions.values():
        del definition["properties"][UNKNOWN], definition["additionalProperties"]
    definitions["Action"]["allOf"] = [
        {
            "if": {"properties": {"type": {"const": action_type}}, "not": {"required": ["raw"]}},
            "then": {"required": list(fields)},
        }
        for action_type, fields in REQUIRED_FIELDS.items()
    ]
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": f"Paipu log, version {FORMAT_VERSION}",
        **root,
        "$defs": definitions,
    }
