import pytest
from playwright.sync_api import expect

from tests.browser.access import assert_accessible
from tests.browser.clock import stop_the_clock
from tests.browser.microphone import Speakers
from trainer.models import Attempt

WAKE_LOCKS = """window.awake = 0;
navigator.wakeLock.request = async () => (awake += 1, {release: () => (awake -= 1)})"""


class Drill:
    def __init__(self, page, rule_set):
        self.page = page
        self.asked = page.locator("#hands-free-asked")
        self.payout = page.locator("#hands-free-payout")
        page.add_init_script(WAKE_LOCKS)
        page.goto(f"/trainer/{rule_set.pk}/blackjack-payout/hands-free/")

    def press(self, name):
        self.page.get_by_role("button", name=name, exact=True).press("Enter")

    def let_pass(self, milliseconds):
        self.page.wait_for_function(
            "() => document.getElementById('hands-free-time').getAnimations().length"
        )
        self.page.clock.run_for(milliseconds)


def test_it_says_a_bet_waits_says_the_payout_and_goes_on(new_page, alice, rule_set):
    page = new_page(390, 750, user=alice)
    speakers, drill = Speakers(page), Drill(page, rule_set)
    page.get_by_label("Time to cut").select_option("5")
    page.reload()
    stop_the_clock(page)

    drill.press("Start")
    bet, payout = drill.asked.inner_text(), drill.payout.get_attribute("data-words")
    drill.let_pass(4900)
    expect(drill.payout).to_be_hidden()
    assert (speakers.spoken, page.evaluate("awake")) == ([(bet, "en")], 1)
    page.clock.run_for(100)
    expect(drill.payout.locator("chip-stack").first).to_be_visible()
    speakers.wait_for(payout)

    drill.press("Pause")
    page.clock.run_for(60_000)
    assert (len(speakers.spoken), page.evaluate("awake")) == (2, 0)
    drill.press("Repeat")
    expect(drill.payout).to_be_hidden()
    drill.press("Show it")
    drill.let_pass(4000)
    expect(drill.payout).to_be_hidden()
    said = [words for words, _voice in speakers.spoken]
    assert said == [bet, payout, bet, payout, drill.asked.inner_text()]
    assert not Attempt.objects.exists()


@pytest.mark.long
def test_it_runs_in_a_browser_with_no_voice(new_page, alice, rule_set):
    page = new_page(390, 750, user=alice)
    Speakers(page, voices=[])
    drill = Drill(page, rule_set)
    expect(page.get_by_text("the bets are only shown")).to_be_visible()
    page.get_by_label("Time to cut").select_option("3")
    drill.press("Start")
    expect(drill.payout).to_be_visible()
    page.get_by_text("The working").click()
    expect(page.get_by_role("button", name="Go on")).to_be_visible()
    assert_accessible(page)
