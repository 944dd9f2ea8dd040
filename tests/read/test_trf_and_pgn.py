import pytest

from tests.support import rate, write


def player(number, name, rating, *rounds, points="", born=""):
    return (
        f"001 {number:4} m    {name:33} {rating:>4} ESP {'':11} {born:10} {points:>4}".ljust(91)
        + "  ".join(rounds)
        + "\n"
    )


PAIR = player(1, "Ada", 1800, "   2 w 1", "   2 b =") + player(2, "Bo", 1800, "   1 b 0", "   1 w =")


def game(moves="1. e4 *", **tags):
    tags = {
        "Event": "Cup",
        "White": "Ada",
        "Black": "Bo",
        "WhiteElo": 1800,
        "BlackElo": 1800,
        "Result": "1-0",
    } | tags
    return (
        "".join(f'[{name} "{value}"]\n' for name, value in tags.items() if value is not None)
        + f"\n{moves}\n\n"
    )


@pytest.mark.parametrize(
    ("lines", "pool"),
    [
        ("092 Swiss (Blitz)\n122 90+30", "blitz"),
        ("122 15 minutes plus 10 sec", "rapid"),
        ("122 90+30\n222 120+1", "blitz"),
        ("122", "standard"),
    ],
)
def test_trf_facts(lines, pool):
    answer = rate(f"012 Cup\n042 24/09/2026\n052 02/10/2026\n{lines}\nXXR 2\nESP    1      Ada  1500\n{PAIR}")
    assert answer.events == [("Cup", pool, "2026-09-24")]
    assert answer.column("change") == {"Ada": 10, "Bo": -10}


@pytest.mark.parametrize(
    ("second", "dates"), [("26/03/08", ["2026-03-07", "2026-03-08"]), ("26/03/09", [None, None])]
)
def test_trf_round_dates_count_only_within_the_event(second, dates):
    answer = rate(f"042 2026/03/07\n052 2026/03/08\n{'132':91}26/03/07  {second}\n{PAIR}")
    assert answer.games("Ada", "date") == [(each,) for each in dates]


def test_trf_results():
    rounds = ("   2 w W", "   2 - +", "0000 - H", "0000 - f", "       =", "0000 - Z")
    answer = rate(
        player(1, "Ada", 1800, *rounds, born="2014/00/00") + player(2, "Bo", 1800, "   1 b l", "   1 - -"), ""
    )
    assert answer.games("Ada", "reason", "score") == [
        ("not-rated", 1),
        ("forfeit", 1),
        ("bye", 0.5),
        ("bye", 1),
        ("bye", 0.5),
        ("bye", 0),
    ]
    assert answer.fields("Ada", "games", "k") == (0, 40)


def test_trf_points_follow_the_events_own_scoring_and_skip_a_silent_bye():
    scored = player(1, "Ada", 1800, "   2 w 1", points="2.0") + player(
        2, "Bo", 1800, "   1 b 0", "0000 -  ", points="0.5"
    )
    assert rate(scored).problem("points-differ")["line"] == 1
    assert "points-differ" not in rate("162  W 2.0    D 1.0\n" + scored).codes


def test_trf_faults_name_their_line():
    assert rate("012 Cup\n" + PAIR.replace("2 w 1", "2 w 7")).errors == [("unknown-result", 2)]
    assert rate("012 Cup\n" + PAIR.replace("Ada", "Adaa")).errors == [("unreadable-row", 2)]
    assert rate(f"062 3\n{PAIR}").problem("players-missing")["line"] == 1


def test_trf_cut_after_a_lines_code_has_no_phantom_player():
    assert rate(PAIR + "001").column("change") == {"Ada": 10, "Bo": -10}


def test_trf_with_blank_ratings_has_no_rating_column():
    assert rate(PAIR.replace("1800", "    ")).errors == [("no-ratings", None)]
    write("p.csv", "Name,Rating\nAda,2000\nBo,1900")
    assert rate(PAIR.replace("1800", "    "), "--players p.csv").column("rating") == {"Ada": 2000, "Bo": 1900}


@pytest.mark.parametrize(
    ("tags", "start"),
    [
        ({"EventDate": "2026.03.01", "Date": "2026.03.07"}, "2026-03-01"),
        ({"EventDate": "????.??.??", "Date": "2026.03.07", "UTCDate": "2026.01.01"}, "2026-03-07"),
        ({"Date": "2026.??.??", "UTCDate": "2026.01.01"}, "2026-01-01"),
    ],
)
def test_pgn_start(tags, start):
    assert rate(game(**tags)).events == [("Cup", "standard", start)]


def test_a_broadcast_is_one_event_and_time_controls_split_one():
    assert len(rate(game(Event="Round 1: Ada - Bo") + game(Event="Round 2: Bo - Ada")).events) == 1
    assert [pool for _, pool, _ in rate(game(TimeControl="90+30") + game(TimeControl="180+2")).events] == [
        "standard",
        "blitz",
    ]


@pytest.mark.parametrize(
    ("text", "result"),
    [
        (game(Result=None, moves="1. e4 0-1"), (0, None)),
        (game(Result="*"), (None, "not-played")),
        (game(Termination="unplayed"), (1, "forfeit")),
        (game(Result="0-0", moves="0-0"), (0, "forfeit")),
        (game(Result="0-0", moves="1. e4 e5 0-0"), (0, None)),
        (game(Black="BYE"), (1, "bye")),
        (game(moves='1. e4 { a note\n[Black "Cy"] } e5 ; 0-1\n1-0'), (1, None)),
    ],
)
def test_pgn_results(text, result):
    assert rate(text).games("Ada", "score", "reason") == [result]


@pytest.mark.parametrize(
    ("text", "error"),
    [
        (game(moves="1. e4 0-1"), ("rows-disagree", 1)),
        (game() + game()[:30], ("damaged-file", 12)),
        (game() + game()[:28], ("damaged-file", 10)),
        (game(moves="1. e4 { open") + game(moves="1. d4 { shut } *"), ("damaged-file", 8)),
    ],
)
def test_pgn_faults_name_their_line(text, error):
    assert error in rate(text).errors


def test_trf_with_a_name_padded_by_its_bytes():
    assert rate(PAIR.replace("Ada   ", "Añá ")).column("change") == {"Añá": 10, "Bo": -10}


def test_a_broadcast_with_an_event_for_each_round_is_one_event():
    assert len(rate(game(Event="Round 1") + game(Event="Round 2")).events) == 1


@pytest.mark.parametrize(
    ("moves", "is_rated"),
    [
        ("{forfait, unrated}", False),
        ("{lost on time}", True),
        ("{not a forfeit, scoresheet lost}", True),
        ("1. e4 {} e5", True),
        ("1. e4 e5 {the last was a forfeit}", True),
    ],
)
def test_a_comment_in_place_of_the_moves_may_say_that_a_game_was_forfeited(moves, is_rated):
    text = f'[White "Ada"]\n[Black "Bo"]\n[Result "1-0"]\n\n{moves} 1-0\n'
    played = '[White "Bo"]\n[Black "Cy"]\n[Result "1-0"]\n\n1. d4 1-0\n'
    assert rate(text + played, "--system elo", "t.pgn").games("Ada", "rated") == [(is_rated,)]
