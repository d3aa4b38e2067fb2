"""Lets an error suggest an option in the words of the interface in use."""

from contextvars import ContextVar

on_command_line = ContextVar("on_command_line", default=False)


def spell(name: str, value: object) -> str:
    """`skip_rows=2` in a program, `--skip-rows 2` on the command line."""
    if not on_command_line.get():
        return f"{name}={value!r}"
    import shlex

    flag = name.replace("_", "-")
    if isinstance(value, bool):
        return f"--{flag}" if value else f"--no-{flag}"
    words = map(str, value if isinstance(value, list) else [value])
    # A value that starts with a dash would be taken for a flag, if it stood alone.
    return " ".join(f"--{flag}{'=' if word.startswith('-') else ' '}{shlex.quote(word)}" for word in words)
