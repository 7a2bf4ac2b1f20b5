"""Prints each dependency of Paipu and of its extra `cluster`, pinned to its lower bound."""

import tomllib
from pathlib import Path

if __name__ == "__main__":
    project = tomllib.loads((Path(__file__).parents[1] / "pyproject.toml").read_text("utf-8"))["project"]
    for requirement in (*project["dependencies"], *project["optional-dependencies"]["cluster"]):
        name, bound = requirement.split(">=")
        print(f"{name}=={bound}")
