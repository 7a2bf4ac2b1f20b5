"""What users are promised: `surface.txt` has a line for each name, flag, key and column.

A line may be added to it, on purpose. Once released, none may be changed or taken out.
"""

import dataclasses
import inspect
from pathlib import Path

import typer

import paipu
from paipu.coach.decisions.habits import HABITS
from paipu.log.schema import log_schema
from paipu.rules.findings import ERRORS, NOTES, VIOLATIONS
from paipu.rules.games import GAMES
from paipu.rules.options import spelt
from paipu.stats.export.decisions import SCHEMA
from paipu.stats.topics import TOPICS
from paipu.store.tables.columns import SCHEMAS
from paipu.words import catalogue
from paipu_cli.main import app
from tests.logs import simulated

PROMISED = Path(__file__).with_name("surface.txt")
PRINTING_JSON = {
    "audit": "audit faulty.jsonl",
    "duel": "duel fast random --game doudizhu --hands 4 --jobs 1",
    "ingest": "ingest log.jsonl --store store",
    "find": "find log.jsonl --kind single",
    "replay": "replay log.jsonl --game guandan --hand 2 --step 9",
    "review": "review log.jsonl --game doudizhu --budget 20000 --effort quick",
    "hint": "hint log.jsonl --game doudizhu --last 1 --hand 1 --step 5 --effort quick",
    "rules": "rules",
    "rules --detect": "rules --detect log.jsonl --game doudizhu",
    "stats": "stats log.jsonl --topic summary",
}


def python_names():
    for name in paipu.__all__:
        thing = getattr(paipu, name)
        assert thing.__doc__
        members = {name: thing}
        if inspect.isclass(thing) and not issubclass(thing, Exception):
            fields = dataclasses.fields(thing) if dataclasses.is_dataclass(thing) else ()
            own = {**vars(thing), **{field.name: None for field in fields}}
            members |= {f"{name}.{key}": member for key, member in own.items() if not key.startswith("_")}
        for key, member in members.items():
            yield f"python {key}"
            if inspect.isfunction(member):
                yield from (f"python {key}({parameter})" for parameter in parameters(member))


def parameters(function):
    for place, parameter in enumerate(inspect.signature(function).parameters.values()):
        if parameter.name != "self":
            bare = parameter.replace(annotation=parameter.empty)
            yield bare if parameter.kind == parameter.KEYWORD_ONLY else f"{place}: {bare}"


def flags():
    program = typer.main.get_command(app)
    for name, command in {"paipu": program, **program.commands}.items():
        own = [flag for parameter in command.params for flag in parameter.opts if flag.startswith("-")]
        yield from (f"command {name} {flag}" for flag in own)


def keys(value, path):
    if isinstance(value, list):
        for item in value:
            yield from keys(item, path)
    elif isinstance(value, dict):
        for key, item in value.items():
            yield f"{path}.{key}"
            if key not in ("tables", "changes"):  # Their keys are listed as tables and options.
                yield from keys(item, f"{path}.{key}")


def stored_and_named():
    for table, columns in {**SCHEMAS, "decisions": SCHEMA}.items():
        yield from (f"column {table}.{name} {dtype.base_type()}" for name, dtype in columns.items())
    for name, definition in log_schema()["$defs"].items():
        yield from (f"log {name}.{field}" for field in definition.get("properties", ()))
    for game, its in GAMES.items():
        yield from (f"rules {game} {name}" for name in its.rules.sets)
        for option in its.rules.option_names:
            yield from (
                f"option {game} {option}={spelt(value)}" for value in its.rules.values(option) or ["N"]
            )
    yield from (f"code {code}" for code in (*VIOLATIONS, *NOTES, *ERRORS))
    # A store keeps a finding as the key of its sentence, which must outlive any release.
    yield from (
        f"sentence {key}"
        for key in catalogue()
        if key.startswith(("finding.", "reason.", "caveat.")) and ".unreadable." not in key
    )
    yield from (f"habit {habit}" for habit in HABITS)


def test_the_public_surface_is_just_what_is_promised(cli, save):
    logs = [log for game in GAMES for log in simulated(game=game, hands=2)]
    save(logs)
    save(
        [logs[0] | {"winner": 1 - (logs[0].get("winner") or 0)}, {"game": "chess", "hands": []}],
        "faulty.jsonl",
    )
    actual = {*python_names(), *flags(), *stored_and_named()}
    for name, command in PRINTING_JSON.items():
        printed = cli(*command.split(), "--format", "json").json
        actual |= set(keys(printed, f"json {name} "))
    for name, table in paipu.load("log.jsonl").stats(*TOPICS).items():
        actual |= {f"table {name} {column}" for column in table.columns}
    Path("surface.txt").write_text("".join(f"{line}\n" for line in sorted(actual)), "utf-8")
    promised = set(PROMISED.read_text("utf-8").splitlines())
    assert promised - actual == set(), "users' programs would break"
    assert actual - promised == set(), f"if these are meant, copy {Path('surface.txt').absolute()}"
