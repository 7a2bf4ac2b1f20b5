"""Starts the program. Each worker process imports this again, and has no use for the commands."""


def start() -> None:
    from paipu_cli.main import main

    main()


if __name__ == "__main__":
    start()
