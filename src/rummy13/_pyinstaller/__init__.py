"""Tells PyInstaller which files a frozen application needs. It finds this by an entry point."""

import os


def hook_folders() -> list[str]:
    return [os.path.dirname(__file__)]
