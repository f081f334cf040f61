"""``python -m rummy13``."""

from rummy13._cli import main

if __name__ == "__main__":
    raise SystemExit(main())
