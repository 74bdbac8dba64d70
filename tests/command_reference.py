"""python -m tests.command_reference rewrites docs/commands.md from the command tree."""

import asyncio
from pathlib import Path
from tempfile import TemporaryDirectory

from discord import app_commands

from bot.demo import classroom
from bot.inbound.router import for_teachers

PAGE = Path(__file__).parents[1] / "docs" / "commands.md"
OPENING = """# Commands

You can run a class from the buttons in `/help`. This page lists every command, for when you want more choices.
Type `/` in Discord and pick the command, and Discord offers its options. An option in bold must be filled in.

Right-click a member, or hold their name on a phone, and choose **Apps**. **Challenge** invites them to a game,
and **Report** shows a teacher that student's term.
"""


def entry(command):
    does = command.description.removeprefix("Teachers: ")
    lines = [f"**`/{command.qualified_name}`**: {does[0].upper()}{does[1:]}.", ""]
    for option in command.parameters:
        name = f"**`{option.display_name}`**" if option.required else f"`{option.display_name}`"
        choices = f" ({', '.join(choice.name for choice in option.choices)})" if option.choices else ""
        lines.append(f"- {name}: {option.description}{choices}.")
    return "\n".join(lines).strip() + "\n"


def written_from(tree):
    commands = [command for command in tree.walk_commands() if isinstance(command, app_commands.Command)]
    commands.sort(key=lambda command: command.qualified_name)
    parts = [OPENING]
    for heading, teachers in (("For everyone", False), ("For teachers", True)):
        parts += [f"## {heading}\n", *(entry(c) for c in commands if for_teachers(c) == teachers)]
    return "\n".join(parts)


async def main():
    with TemporaryDirectory() as folder:
        async with classroom(Path(folder, "class.db")) as room:
            PAGE.write_text(written_from(room.bot.tree), "utf-8")


if __name__ == "__main__":
    asyncio.run(main())
