"""A film of chips in a lesson: it plays, fits a narrow phone, and has stills instead if need be."""

from playwright.sync_api import expect

A_WHOLE_FILM = 30_000


def test_it_plays_again_and_is_stills_on_paper_and_with_less_motion(new_page, alice, make_rule_set):
    page = new_page(360, 740, user=alice, touch=True)
    page.clock.install()
    page.goto(f"/trainer/{make_rule_set().id}/read-stack/lesson/")
    screen, stills = page.locator(".film-screen"), page.locator(".film-strip > li:visible")
    caption = screen.locator("p.showing")
    expect(screen).to_be_in_viewport(ratio=1)
    assert screen.evaluate("screen => screen.scrollWidth <= screen.clientWidth")

    page.clock.run_for(A_WHOLE_FILM)
    expect(caption).to_have_text("Add the piles, and then the odd chips: 280.")
    expect(screen.locator("small.showing")).to_have_text(["100", "100", "25", "25", "25", "5"])
    page.get_by_label("Watch again").tap()
    expect(caption).to_have_text("To be sure of a stack, cut it down.")
    expect(stills).to_have_count(0)

    for media, motion in (("screen", "reduce"), ("print", "no-preference")):
        page.emulate_media(media=media, reduced_motion=motion)
        expect(screen).to_be_hidden()
        expect(stills).to_have_count(7)
