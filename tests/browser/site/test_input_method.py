import pytest

RECORD_SUBMITS = """() => {
  window.submits = 0;
  const count = (event) => {
    window.submits += 1;
    event.preventDefault();
    event.stopPropagation();
  };
  addEventListener("submit", count, { capture: true });
}"""


def confirm_as_safari_does(page):
    """With its text, so that the browser would submit the form by itself."""
    enter = {"key": "Enter", "code": "Enter", "windowsVirtualKeyCode": 229}
    session = page.context.new_cdp_session(page)
    session.send("Input.dispatchKeyEvent", {"type": "keyDown", "text": "\r", **enter})
    session.send("Input.dispatchKeyEvent", {"type": "keyUp", **enter})


@pytest.mark.sample(1)
@pytest.mark.parametrize(
    ("path", "field"), [("hand-total/", "#id_answer"), ("teach/targets/", "[name=calls-percent]")]
)
def test_the_enter_that_confirms_japanese_text_sends_no_form(
    new_page, admin, make_rule_set, path, field
):
    page = new_page(user=admin)
    page.goto(f"/trainer/{make_rule_set().pk}/{path}")
    page.evaluate(RECORD_SUBMITS)
    page.click(field)
    page.keyboard.insert_text("１７")

    confirm_as_safari_does(page)
    assert page.evaluate("submits") == 0
    page.keyboard.press("Enter")
    assert page.evaluate("submits") == 1
