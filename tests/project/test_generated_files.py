"""The files that `make generated` writes are fresh, and are what they say they are."""

import json
import subprocess
import sys

import jsonschema
import pytest

from scripts import commands
from tests.logs import ROOT, SAMPLES, actions, faults, guandan

VALIDATOR = jsonschema.Draft202012Validator(json.loads((ROOT / "schemas/log.schema.json").read_text("utf-8")))


@pytest.mark.parametrize(("name", "flags"), [("log.schema.json", []), ("store.json", ["--tables"])])
def test_schemas_are_fresh(cli, name, flags):
    assert cli("schema", *flags).out == (ROOT / "schemas" / name).read_text("utf-8")


def test_the_table_of_commands_is_fresh():
    assert commands.PAGE.read_text("utf-8") == commands.fresh_page(), "run: make generated"


def test_sample_logs_are_fresh(tmp_path):
    subprocess.run([sys.executable, ROOT / "scripts/sample_logs.py", tmp_path], check=True)
    assert {path.name: path.read_bytes() for path in tmp_path.iterdir()} == {
        path.name: path.read_bytes() for path in SAMPLES.iterdir()
    }


def test_sample_logs_have_the_faults_planted_in_them_and_no_other():
    for match in (
        json.loads(line) for path in SAMPLES.glob("*.jsonl") for line in path.read_text("utf-8").splitlines()
    ):
        assert faults(match) == match["tags"].get("planted", "").split()


def test_the_schema_accepts_the_cases_and_unknown_fields():
    VALIDATOR.check_schema(VALIDATOR.schema)
    for line in "".join(path.read_text("utf-8") for path in ROOT.glob("tests/cases/*.jsonl")).splitlines():
        assert VALIDATOR.is_valid(json.loads(line) | {"venue": "club"})


@pytest.mark.parametrize(
    "log",
    [
        {"game": "guandan"},
        guandan({"level": "1"}),
        guandan({"actions": [{"seat": 0, "type": "play"}]}),
        guandan(paipu=2),
    ],
)
def test_the_schema_refuses_what_is_no_log(log):
    assert VALIDATOR.is_valid(guandan({"actions": actions("0 S3")}))
    assert not VALIDATOR.is_valid(log)
