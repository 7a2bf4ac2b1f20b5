import shlex
from pathlib import Path


def test_the_demo_needs_no_files_ends_in_a_coached_hand_and_its_suggestions_work(cli):
    run = cli("demo")
    assert run.status == 0 and "1 violation in" in run.out and "[out_of_turn]" in run.out
    assert {path.name for path in Path("paipu-demo").iterdir()} == {
        "simulated.jsonl",
        "report.html",
        "replay.html",
    }
    coached = run.out[run.out.index("replay.html") :]
    assert "The decisions that cost most" in coached and "A blunder" in coached and "play SB HR" in coached
    lines = [line.replace("\\", "/") for line in run.out.splitlines()]
    *suggested, board = (shlex.split(line)[1:] for line in lines if line.startswith("  paipu "))
    assert [cli(*command).status for command in suggested] == [0, 0, 0]
    assert board == ["serve", "paipu-demo/simulated.jsonl"] and lines[-1].startswith("  paipu serve")


def test_the_demo_overwrites_nothing_of_the_users(cli, save):
    own = save("mine", "report.html")
    assert cli("demo", "-o", ".").status == 2
    assert own.read_text("utf-8") == "mine"
