from xml.etree import ElementTree

import rummy13 as rm


def words(markup):
    return [text for text in ElementTree.fromstring(markup).itertext() if text.strip()]


def test_a_hand_draws_each_card():
    assert words(rm.Hand("10H AS JK")._repr_svg_()) == ["AS 10H JK", "A", "10", "JK"]
    assert words(rm.Hand()._repr_svg_()) == []


def test_an_arrangement_marks_its_melds_and_wild_cards():
    drawn = words(rm.judge("4S 5S 6S | 9D 8C JD | KH", wild="8")._repr_svg_())
    assert drawn[1:] == [
        "10 points, wild rank 8",
        *["4", "5", "6", "pure sequence"],
        *["9", "8", "wild", "=10D", "J", "impure sequence"],
        *["K", "loose"],
    ]


def test_a_valid_show_says_so_and_melds_differ_in_colour_from_loose_cards():
    assert (
        words(rm.arrange("AS2S3S4S 5H6H7H 9DTDJD KSKHKD", wild=None)._repr_svg_())[1]
        == "a valid show"
    )
    picture = ElementTree.fromstring(rm.judge("4S 5S 6S | KH", wild=None)._repr_svg_())
    colours = {node.text: node.get("fill") for node in picture}
    assert colours["pure sequence"] != colours["loose"]


def test_a_scoreboard_draws_as_a_table():
    board = rm.settle(rm.new_scoreboard(rm.presets.POOL_101, players=2), ["won", 25])
    cells = ["seat 0", "seat 1", "deal 1", "won", "25", "total", "0", "25"]
    assert words(board._repr_html_()) == words(board.history._repr_html_()) == cells
