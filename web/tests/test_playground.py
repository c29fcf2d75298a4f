"""The playground in Chromium, served from the folder that scripts/web builds."""

import shutil
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import parse_qs, urlencode, urlsplit

import pytest
from playwright.sync_api import expect, sync_playwright

PATIENCE = 600_000  # In milliseconds. It only ends a test that hangs.
expect.set_options(timeout=PATIENCE)
PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}
# The opponents pause before each move, and no test needs to wait for that.
NO_PAUSES = """{
    const later = setTimeout;
    setTimeout = (work, time, ...rest) => later(work, time > 500 ? 0 : time, ...rest);
}"""


@pytest.fixture(scope="module")
def address():
    """The site is served from below the root, as many static hosts do it."""
    handler = partial(SimpleHTTPRequestHandler, directory=Path(__file__).parents[2] / "build/web")
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/site/"
        server.shutdown()


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"))


@pytest.fixture
def visit(browser, address):
    faults = []

    def open_page(device=None, **state):
        page = browser.new_page(**(device or {}))
        page.set_default_timeout(PATIENCE)
        page.add_init_script(NO_PAUSES)
        page.on("pageerror", faults.append)
        page.on("request", lambda request: request.url.startswith(address) or faults.append(request.url))
        page.goto(f"{address}#{urlencode(state)}")
        return page

    yield open_page
    for context in browser.contexts:
        context.close()
    assert not faults


def settled(page, section):
    expect(page.locator(section)).to_have_attribute("aria-busy", "false")
    return page.locator(section)


def test_it_opens_on_the_two_first_puzzles(visit):
    page = visit()
    hands, sheets = settled(page, "#hands"), settled(page, "#sheets")
    assert hands.locator(".headline").inner_text() == "Out in 4 plays"
    assert hands.locator(".felt .card").count() == 13
    assert hands.locator(".bars .own th").inner_text() == "4"
    assert sheets.locator(".headline").inner_text() == "116 ways to take 5"
    assert sum(map(int, sheets.locator(".shapes figcaption").all_inner_texts())) == 116
    assert "23 ways to cut it all into 3 equal parts" in sheets.inner_text()


def test_every_game_deals_and_arranges(visit):
    page = visit()
    for game in page.locator("[name=game] option").evaluate_all("all => all.map(option => option.value)"):
        page.click("#hands .clear")
        page.select_option("[name=game]", game)
        page.click("#hands .deal")
        expect(page.locator("#hands .felt")).to_be_visible()
        assert page.locator("#hands .felt .card").count() == len(page.input_value("[name=hand]").split())


def test_the_address_holds_the_state(visit):
    page = visit()
    page.fill("[name=size]", "2")
    page.get_by_label("Row 1, column 1").click()
    page.click("#language")
    page.reload()
    assert settled(page, "#sheets").locator(".headline").inner_text() == "剪 2 张，共 15 种"


def test_a_sheet_is_drawn_by_keyboard(visit):
    page = visit(size=2)
    settled(page, "#sheets").locator("[name=parts]").focus()
    for key in ("Tab", "ArrowDown", "ArrowRight", "Space"):
        page.keyboard.press(key)
    expect(page.locator("#sheets .headline")).to_have_text("13 ways to take 2")
    expect(page.get_by_label("Row 2, column 2")).to_be_focused()


def test_a_hand_is_tapped_on_a_phone(visit):
    phone = {"viewport": {"width": 340, "height": 700}, "has_touch": True, "is_mobile": True}
    page = visit(phone, game="doudizhu", hand="", rows=2, columns=12)
    page.tap("summary")
    for cards, card in enumerate(("3h", "3s", "R"), 1):
        page.tap(f".deck [name='{card}']")
        expect(page.locator("#hands .felt .card")).to_have_count(cards)
    assert page.inner_text("#hands .headline") == "Out in 2 plays"
    settled(page, "#sheets")
    assert page.evaluate("document.documentElement.scrollWidth") <= 340


@pytest.mark.parametrize(
    "position",
    [
        {},
        {"ending": "paodekuai", "seats": "3344A2 / 55JK / 6789Q"},
        {"ending": "tienlen", "seats": "3s 4s 5d 9h 2h / 6s 6c Kd / 7s 8h Ad"},
        {"ending": "guandan", "seats": "2h 5s 6s 7d 8c 3c R / 4s 4d 9c Kd"},
    ],
)
def test_following_the_hints_wins(visit, position):
    page = visit(**position)
    while (verdict := settled(page, "#endgames").locator(".headline").inner_text()) != "You won":
        assert verdict == "You can win from here"
        page.click("#endgames [name=hint]")
        page.keyboard.press("Enter")


def test_a_bad_move_is_refused_and_a_weak_one_punished(visit):
    page = visit(seats="3455KK / 345522", played="3 4")
    assert "cannot be played" in settled(page, "#endgames").inner_text()
    page.click("#endgames [name='card 0']")
    page.click("#endgames [name=play]")
    assert "you lose" in settled(page, "#endgames").locator(".headline").inner_text()
    page.click("#endgames [name=undo]")
    assert "You can win" in settled(page, "#endgames").inner_text()


def moves_made(page):
    return parse_qs(urlsplit(page.evaluate("location.href")).fragment).get("moves", [""])[0].split("/")


def own_turn(page, after=-1):
    """Waits for the user's turn or the end, more than `after` moves into the deal. Returns how many."""
    ready = """after => {
        const felt = document.querySelector("#deals[aria-busy=false] .felt:has([name=play]:enabled)");
        return felt?.dataset.moves > after && felt.dataset.moves;
    }"""
    return int(page.wait_for_function(ready, arg=after).json_value())


def own_cards(page):
    return ["".join(text.split()) for text in page.locator("#deals .own-hand .card").all_inner_texts()]


def try_to_play(page, *cards):
    own_turn(page)
    held = own_cards(page)
    for card in cards:
        place = held.index(card)
        held[place] = None
        page.locator("#deals .own-hand .card").nth(place).click(position={"x": 8, "y": 20})
    page.click("#deals [name=play]" if cards else "#deals [name=pass]")
    return page.locator("#deals .ruling")


@pytest.mark.parametrize(
    ("game", "seat", "cards"),
    [("doudizhu", 2, 17), ("guandan", 3, 27), ("bigtwo", 4, 13), ("tienlen", 1, 13), ("paodekuai", 3, 16)],
)
def test_a_whole_deal_is_played_by_the_hints(visit, game, seat, cards):
    page = visit(table=game, tableLevel="9", seat=seat, hints="on")
    made = own_turn(page)
    assert len(own_cards(page)) == cards
    while not page.locator("#deals .score").count():
        assert all(
            text.startswith(("≈", "sure")) for text in page.locator("#deals .chance").all_text_contents()
        )
        page.click("[name='hint 0']")
        page.keyboard.press("Enter")
        made = own_turn(page, after=made)
    scores = [int(text.replace("−", "-")) for text in page.locator("#deals .score").all_inner_texts()]
    assert sum(scores) == 0
    assert page.inner_text("#deals .headline").startswith("You won: +" if scores[-1] > 0 else "You lost: −")


def test_a_deal_is_played_by_keyboard_and_undone(visit):
    page = visit()
    own_turn(page)
    dealt = own_cards(page)
    page.focus("#deals .restart")
    for key in ("Tab", "ArrowRight", "Space", "Enter"):
        page.keyboard.press(key)
    own_turn(page, after=0)
    assert own_cards(page) == dealt[:1] + dealt[2:]
    expect(page.locator("#deals [name='card 0']")).to_be_focused()
    played = moves_made(page)
    page.reload()
    assert own_turn(page) == len(played)
    counted = sum(map(int, page.locator(".counter td").all_inner_texts()))
    assert counted == sum(map(int, page.locator(".others .left").all_inner_texts()))
    page.click("#deals [name=undo]")
    expect(page.locator("#deals .own-hand .card")).to_have_count(20)


@pytest.mark.parametrize(
    ("position", "cards", "reason"),
    [
        ({}, ["3", "5"], "That is no play: 2 cards must be a pair"),
        ({"seat": 2, "moves": "Q"}, ["5"], "does not beat"),
        ({"table": "bigtwo"}, ["4♥"], "must have your lowest card"),
        ({"table": "paodekuai"}, ["6", "6", "6"], "only to empty your hand"),
        ({"table": "paodekuai", "seat": 2, "moves": "3", "language": "zh"}, [], "有牌必压"),
    ],
)
def test_an_illegal_play_is_refused_with_its_reason(visit, position, cards, reason):
    page = visit(**position)
    expect(try_to_play(page, *cards)).to_contain_text(reason)
    assert "/".join(moves_made(page)) == position.get("moves", "")


def test_the_user_chooses_among_readings(visit):
    page = visit(table="guandan", tableLevel="7")
    choices = try_to_play(page, "5♣", "5♦", "6♣", "6♣", "7♥").locator("button")
    expect(choices).to_have_text(["full house, 5", "full house, 6"])
    choices.last.click()
    own_turn(page, after=0)
    assert moves_made(page)[0].endswith(" as full-house:6")


def test_a_second_click_on_play_does_not_stall_the_deal(visit):
    page = visit()
    own_turn(page)
    page.locator("#deals .own-hand .card").first.click(position={"x": 8, "y": 20})
    click_again_when_played = """play => {
        const record = history.replaceState.bind(history);
        history.replaceState = (...values) => {
            record(...values);
            play.click();
            history.replaceState = record;
        };
        play.click();
    }"""
    page.locator("#deals [name=play]").evaluate(click_again_when_played)
    own_turn(page, after=0)
    assert len(own_cards(page)) == 19


def test_27_cards_are_tapped_on_a_phone(visit):
    page = visit(PHONE, table="guandan", language="zh", hints="on")
    own_turn(page)
    for card in page.locator("#deals .own-hand .card").all():
        card.tap(position={"x": 15, "y": 25})
    expect(page.locator("#deals .own-hand [aria-pressed=true]")).to_have_count(27)
    page.tap("#deals [name=play]")
    expect(page.locator("#deals .ruling")).to_have_text("这些牌不成牌型。")
    assert page.evaluate("document.documentElement.scrollWidth") <= 360


def test_a_player_is_fetched_only_when_it_is_needed(visit):
    page = visit()
    own_turn(page)
    fetched = []
    page.on("request", lambda request: request.url.endswith(".player") and fetched.append(request.url))
    page.click("#deals [name=hint]")
    expect(page.locator("[name='hint 0']")).to_be_visible()
    assert [url.rsplit("/", 1)[1] for url in fetched] == ["doudizhu.player"]


def test_endless_work_can_be_stopped(visit):
    page = visit(rows=12, columns=12, size=1, parts=12, holes="")
    page.locator("#sheets").get_by_role("button", name="Stop").click()
    expect(page.locator("#sheets .status")).to_contain_text("Stopped")
    page.fill("[name=parts]", "5")
    assert "0 ways to cut" in settled(page, "#sheets").inner_text()


@pytest.mark.parametrize(
    "key", ["hand", "game", "seats", "played", "rows", "holes", "plan", "table", "deal", "seat", "moves"]
)
def test_what_a_user_types_stays_text(visit, key):
    page = visit(**{key: "<img src=x><b>"})
    for section in ("#deals", "#hands", "#sheets", "#endgames"):
        assert settled(page, section).locator("img, b").count() == 0
