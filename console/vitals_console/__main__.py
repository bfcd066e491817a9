"""Where the `vitals` command starts."""

from . import tuning


def main() -> int:
    tuning.before_loading()
    from .shell import cli  # after the tuning, which makes these imports quicker

    return cli.main()


if __name__ == "__main__":
    raise SystemExit(main())
