from trailview.search.texts import TextIndex

TEXTS = ["open the report", "reporting tools", "misreported", "open the report", "quit →"]


def positions(matches):
    return [match.position for match in matches]


def test_whole_words_come_before_prefixes_and_equal_texts_keep_their_own_positions():
    found = TextIndex(TEXTS).search("report", 3)
    assert positions(found.matches) == [0, 3, 1]
    assert found.total == 4


def test_strong_matches_are_those_nearly_as_good_as_the_best():
    index = TextIndex(TEXTS)
    assert positions(index.search("report", 10).strong()) == [0, 3, 1]
    assert positions(index.search("sreport", 10).strong()) == [2, 0, 3]
    assert index.search("giraffe", 10).strong() == []


def test_a_guessed_word_is_among_the_terms():
    assert TextIndex(TEXTS).search("qiut", 10).terms == {"qiut", "quit"}


def test_signs_are_found_as_they_are_and_an_empty_query_finds_nothing():
    index = TextIndex(TEXTS)
    assert positions(index.search(" → ", 10).matches) == [4]
    assert index.search(" ", 10).total == 0


def test_a_phrase_beats_its_words_apart():
    index = TextIndex(["card bad", "a very bad card"])
    assert positions(index.search("bad card", 10).matches) == [1, 0]
