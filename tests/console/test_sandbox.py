"""The sandbox as a stranger meets it: `turnkeeper` with no token, in a real browser."""

import os
import shutil
import subprocess
import sys
import urllib.error
import urllib.request
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

pytestmark = pytest.mark.slow

# Chrome first, since Ubuntu's Chromium is a snap, which cannot read the tests' files in /tmp.
CHROMIUM = next(
    filter(None, map(shutil.which, ("google-chrome", "chromium", "chromium-browser"))), None
)
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]


@pytest.fixture
def sandbox():
    command = [sys.executable, Path(__file__).parents[2] / "bot.py"]
    environment = os.environ | {"SANDBOX_PORT": "0", "BROWSER": "true"}
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True, env=environment
    ) as process:
        try:
            said = ""
            while "sandbox is at" not in said:
                said += (line := process.stdout.readline())
                assert line, process.stderr.read()
            assert "discord.com/developers/applications" in said
            yield said.split()[-1]
        finally:
            process.terminate()
        assert (process.wait(timeout=60), process.stderr.read()) == (0, "")


@pytest.fixture
def page():
    if CHROMIUM is None:
        assert not os.environ.get("CI"), "CI must have Chromium"
        pytest.skip("Chromium is not installed, so the sandbox was not tried in a browser.")
    expect.set_options(timeout=60_000)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=QUIET)
        yield browser.new_page(viewport={"width": 420, "height": 900})


def test_one_person_plays_gm_and_player_reads_dms_and_moves_the_clock(page, sandbox):
    discord = page.frame_locator("#discord")
    messages, composer = discord.get_by_role("log"), discord.locator("#channel-composer-input")

    def show(change):
        with page.expect_event("framenavigated", lambda frame: "#" in frame.url):
            change()
        expect(discord.locator("#preview-app")).to_have_attribute("aria-busy", "false")

    def look(name):
        show(page.get_by_role("button", name=name, exact=True).click)

    def press(name):
        messages.get_by_role("button", name=name).last.click()

    show(lambda: page.goto(sandbox))
    composer.press_sequentially("/flock new")
    discord.get_by_role("option").filter(has_text="Open a table").first.click()
    discord.locator("#send-message").click()
    press("Hand to the automatic GM")
    expect(messages).to_contain_text("automatic, for GM")
    look("Ann")
    press("Join")
    expect(messages).to_contain_text("You know how to exploit")
    look("GM")
    expect(messages).to_contain_text("Players: Ann")
    expect(messages).not_to_contain_text("You know how to exploit")
    press("Start")
    expect(messages).to_contain_text("open a scene")

    look("Restart")
    look("Ann")
    press("%")
    expect(messages).to_contain_text("GM step:")
    picture = messages.get_by_role("img", name="Week 2").last
    expect(picture).to_have_js_property("naturalWidth", 1100)

    look("+1h")
    expect(page.locator("#time")).to_contain_text("01:00")
    look("DMs")
    composer.fill("hello")
    composer.press("Enter")
    expect(messages).to_contain_text("I work by slash commands")


@pytest.mark.parametrize(
    "headers", [{"Origin": "http://elsewhere.test"}, {"Host": "elsewhere.test"}]
)
def test_other_sites_cannot_drive_the_sandbox(sandbox, headers):
    assert sandbox.startswith("http://127.0.0.1:")
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    with pytest.raises(urllib.error.HTTPError, match="403"):
        direct.open(urllib.request.Request(f"{sandbox}look", b"", headers))
