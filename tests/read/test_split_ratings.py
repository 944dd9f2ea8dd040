import pytest

from tests.support import rate, write

ELO = "--system elo --date 2026-03-07"
LIST = "Home,Away,Result,Home rating,Away rating\nCy,Di,1-0,1500,1500\nAda,Bo,1-0,"


def with_players(table):
    return rate("Home,Away,Result\nAda,Bo,1-0", f"{ELO} --players {write('p.csv', table)}")


@pytest.mark.parametrize(("ratings", "cell"), [("1,850,1700", "D3"), ("1700,1,850", "E3"), ("1,850,", "D3")])
def test_a_rating_split_at_its_thousands_is_refused(ratings, cell):
    assert rate(LIST + ratings, ELO).errors == [("split-rating", cell)]


@pytest.mark.parametrize("heading", ["Rating", "Standard rating", "Peak"])
def test_so_it_is_in_a_players_table(heading):
    answer = with_players(f"Name,{heading},Club\nAda,1,850,Hill\nBo,900,Dale")
    assert answer.errors == [("split-rating", "B2")]


def test_a_rating_that_may_be_split_at_its_decimals_gets_a_warning():
    assert rate(LIST + "1500,5,1700", ELO).problem("split-rating")["cell"] == "D3"
    assert "1500,5" in with_players("Name,Rating,K\nAda,1500,5,20").problem("split-rating")["message"]


def test_whole_ratings_pass():
    assert rate(LIST + '"1,850",850', ELO).fields("Ada", "rating") == (1850,)
    assert with_players("Name,Rating,K\nAda,1500,5\nBo,1500,20,new").codes == set()
