"""No drawing and no game is lost, and the house on show is the one that is solved and shared."""

import pytest

from outfox import house
from tests.web.browser.houses import build, cell, paint, paste, picture, settle
from tests.web.browser.visitor import link_to, text_in

HALL = ["*******", "*@0 5t*", "*******"]
ROOMS = ["*****", "*@  *", "*** *", "*t  *", "*****"]
CLASSIC_ROUTE = house.solve(house.load("classic")).route


@pytest.fixture
def player(quick):
    quick.go("#house")
    settle(quick)
    return quick


def reload(visitor):
    visitor.page.reload()
    settle(visitor)


def moves(visitor, number):
    visitor.expect("#house-moves").to_have_text(str(number))


def test_a_drawing_outlasts_a_paste_two_random_houses_and_a_reload(player):
    build(player)
    paste(player, "\n".join(ROOMS))
    paint(player, "t", (1, 2), (1, 3))
    mine = picture(player)
    paste(player, "\n".join(HALL))
    for seed in 1, 2:
        player.fill(seed=seed)
        player.press("Random")
        player.hears(f"Its seed is {seed}.")
    reload(player)
    player.hears("Its seed is 2.")
    for _ in range(3):
        player.press("Undo")
    assert picture(player) == mine
    reload(player)
    player.press("Undo")
    assert picture(player) == ROOMS
    player.page.locator("#build-map").press("ControlOrMeta+y")
    player.press("Redo")
    assert picture(player) == HALL


def test_the_map_shows_what_is_read_and_solved(player):
    build(player)
    paste(player, "My house\n\n" + "\n\n".join(ROOMS).replace("t", " "))
    player.hears("no treasure")
    paint(player, "t", (3, 1))
    assert picture(player) == ROOMS

    paint(player, " ", (2, 0), (2, 4))
    player.hears("One wall stays")
    assert picture(player)[2] == "    *"
    player.press("Watch the shortest route")
    player.hears("takes 2 moves")

    paste(player, "*******\n* 61 t*\n*******")
    player.hears("the usual start (row 1, column 1) cannot win: key 1 is behind door 6")
    assert picture(player)[1] == "* 61@t*"


def test_play_and_share_follow_the_drawing(player):
    for rows in HALL, ROOMS:
        build(player)
        paste(player, "\n".join(rows))
        player.choose("Play")
        assert text_in(player.share()) == "\n".join(rows)
        assert picture(player) == rows

    build(player)
    paste(player, "*****\n*@*t*\n*****")
    player.press("Share")
    player.hears("Your friend could not win this.")
    paste(player, "*****\n*@  *\n*****")
    player.choose("Play")
    player.hears("Your own house cannot be played yet.")
    player.expect("#house-choice").not_to_have_value("own")


def test_a_game_outlasts_the_list_of_houses_restart_and_a_reload(player):
    player.page.select_option("#house-choice", "classic")
    player.type(CLASSIC_ROUTE[:3])
    moves(player, 3)
    player.page.locator("#house-choice").press("ArrowDown")
    moves(player, 0)
    player.page.locator("#house-choice").press("ArrowUp")
    moves(player, 3)
    player.press("Restart")
    moves(player, 0)
    reload(player)
    player.press("Undo")
    moves(player, 3)
    player.press("Next game")
    moves(player, 0)


def test_a_reload_keeps_a_seed_and_the_game_in_a_shared_house(player):
    player.press("Random house")
    player.hears("has the seed")
    seed = player.page.locator("#house-says p").last.text_content()
    reload(player)
    player.hears(seed)
    player.go(link_to("house", "\n".join(HALL)))
    player.expect("#house-choice").to_have_value("shared")
    player.type("ee")
    moves(player, 2)
    reload(player)
    moves(player, 2)
    player.press("Previous game")
    player.hears(seed)


def test_a_tap_during_the_shortest_route_only_ends_it(player):
    player.page.select_option("#house-choice", "classic")
    player.sees("#house-found", f"of {house.load('classic').treasures}")
    before = picture(player)
    player.page.emulate_media(reduced_motion="no-preference")
    player.press("Watch the shortest route")
    player.expect("#play-map .trail").to_have_count(1)
    player.page.mouse.click(*cell(player, 1, 1))
    player.hears("Back to your game.")
    assert picture(player) == before


def test_on_a_small_phone_the_map_the_arrows_and_the_fox_are_in_sight_at_once(player):
    player.page.set_viewport_size({"width": 320, "height": 640})
    for part in "#play-map", "#house-pad", "#house-says .headline":
        player.expect(part).to_be_in_viewport(ratio=1)
    assert player.barriers() == []
    build(player)
    player.expect("#build-says .headline").to_be_in_viewport(ratio=1)


def test_play_follows_a_drawing_that_was_made_before_a_reload(player):
    build(player)
    paste(player, "\n".join(HALL))
    reload(player)
    player.choose("Play")
    assert text_in(player.share()) == "\n".join(HALL)


def test_a_restarted_house_is_taken_up_at_its_start(player):
    player.page.select_option("#house-choice", "classic")
    player.type(CLASSIC_ROUTE[:3])
    moves(player, 3)
    player.press("Restart")
    for key in "ArrowDown", "ArrowUp":
        settle(player)
        player.page.locator("#house-choice").press(key)
    settle(player)
    assert player.page.inner_text("#house-moves") == "0"
    player.press("Undo")
    moves(player, 3)


def test_ctrl_z_and_ctrl_y_work_on_other_keyboards(learner):
    learner.go("#house")
    build(learner)
    paste(learner, "\n".join(HALL))
    russian, greek = [("я", "KeyZ"), ("н", "KeyY")], [("ζ", "KeyZ"), ("υ", "KeyY")]
    german = [("z", "KeyY"), ("y", "KeyZ")]
    for keys in russian, greek, german:
        for (key, code), is_there in zip(keys, [False, True], strict=True):
            event = {"key": key, "code": code, "ctrlKey": True}
            learner.page.dispatch_event("#build-text", "keydown", event)
            assert (HALL[1] in learner.page.input_value("#build-text")) == is_there


def test_a_house_is_pasted_on_the_map_and_play_asks_before_it_shares_a_lost_one(player):
    build(player)
    lost = ["*****", "*@*t*", "*****"]
    player.page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    player.page.evaluate(
        "(text) => navigator.clipboard.writeText(text)", "\n".join([*lost, "by Al"])
    )
    player.page.locator("#build-map").press("ControlOrMeta+v")
    player.hears("Not yet!")
    assert picture(player) == lost
    player.choose("Play")
    player.press("Share")
    player.hears("Your friend could not win this.")
    player.expect("#share").to_be_hidden()
    player.press("Share it anyway")
    player.expect("#share").to_be_visible()
