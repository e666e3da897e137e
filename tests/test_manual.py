import plistlib
import re
from pathlib import Path

import pytest
from discord import app_commands

ROOT = Path(__file__).parent.parent
PAGES = {page: page.read_text("utf-8") for page in [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")]}


async def test_every_slash_command_and_option_is_in_the_manual(room):
    manual = "\n".join(PAGES.values())
    commands = [c for c in room.bot.tree.walk_commands() if isinstance(c, app_commands.Command)]
    assert len(commands) > 40
    assert [c.qualified_name for c in commands if f"/{c.qualified_name}" not in manual] == []
    assert [
        (command.qualified_name, option.display_name)
        for command in commands
        for option in command.parameters
        if not re.search(rf"`[^`\n]*\b{option.display_name}\b[^`\n]*`", manual)
    ] == []


async def test_every_slash_command_that_the_manual_names_is_real(room):
    commands = [c for c in room.bot.tree.walk_commands() if isinstance(c, app_commands.Command)]
    # In backticks, or at the start of a line of an example. A path has a second slash, or is /data.
    named = [
        (page.name, words)
        for page, text in PAGES.items()
        for words in re.findall(r"(?m)(?:^|(?<![\w`])`)/([a-z][a-z -]*)(?![\w/-])", text)
        if page.name != "container.md" or not words.startswith("data")
    ]
    assert len(named) > 50
    assert [
        (page, words)
        for page, words in named
        if not any(f"{words} ".startswith(f"{command.qualified_name} ") for command in commands)
    ] == []


def test_every_link_in_the_manual_leads_somewhere():
    links = [
        page.parent / (target or source)
        for page, text in PAGES.items()
        for target, source in re.findall(r'\]\((?!http|#)([^)#]+)|src="([^"]+)"', text)
    ]
    assert links and [link for link in links if not link.exists()] == []


def test_every_heading_that_the_manual_links_to_exists():
    def anchors(page):
        headings = re.findall(r"(?m)^#+ (.+)", PAGES[page])
        return [re.sub(r"[^\w -]", "", each).lower().replace(" ", "-") for each in headings]

    links = [
        (page.parent / (target or page.name), anchor)
        for page, text in PAGES.items()
        for target, anchor in re.findall(r"\]\(([\w./-]*)#([^)]+)\)", text)
    ]
    assert links and [(page, anchor) for page, anchor in links if anchor not in anchors(page)] == []


def test_the_changelog_says_nothing_twice():
    entries = re.findall(r"(?m)^- .+", PAGES[ROOT / "CHANGELOG.md"])
    assert entries and len(entries) == len(set(entries))


def test_the_readme_lists_every_page():
    readme = PAGES[ROOT / "README.md"]
    assert [page.name for page in ROOT.glob("docs/*.md") if f"docs/{page.name}" not in readme] == []


def test_the_mac_recipe_keeps_the_bot_running_and_is_not_throttled():
    (recipe,) = re.findall(r"(?s)<\?xml.*?</plist>", PAGES[ROOT / "docs/computer.md"])
    job = plistlib.loads(recipe.encode())
    assert job["ProcessType"] == "Interactive"
    assert job["KeepAlive"] is True


def test_the_manual_gives_the_limit_on_servers_of_an_unverified_bot():
    manual = " ".join(" ".join(PAGES.values()).split())
    assert set(re.findall(r"(?:up to|at most) ([\d,]+) servers", manual)) == {"100"}


@pytest.mark.parametrize("page", ["hosting.md", "tournaments.md"])
def test_hosts_are_told_of_discords_gambling_policy(page):
    assert "[Discord's gambling policy](" in PAGES[ROOT / "docs" / page]
