import pytest

from tests.support.extras import marks_for
from tests.support.models import TAUGHT, real_model, tiny_model
from trailview.errors import CancelledError
from trailview.names.loading import load
from trailview.optional import NAMES

pytestmark = marks_for(NAMES)

WORDS = tuple(TAUGHT.split())


@pytest.mark.parametrize("tokenizer", ["wordpiece", "bpe", "sentencepiece"])
def test_each_word_gets_its_odds_with_any_tokenizer(tmp_path, tokenizer):
    tagger = load(str(tiny_model(tmp_path, tokenizer=tokenizer)))
    sentences = [WORDS, WORDS * 40, ("\udc80", "\u200b", "zq" * 5000, "語") * 9, ()]
    assert [len(odds) for odds in tagger.tag(sentences)] == [len(sentence) for sentence in sentences]
    assert tagger.vocabulary.has("parcel")
    assert not tagger.vocabulary.has("parcelled")


def test_an_answer_does_not_depend_on_the_batch(tmp_path):
    tagger = load(str(tiny_model(tmp_path)))
    sentences = [WORDS[start:end] for start in range(4) for end in range(5, 10)]
    assert tagger.tag(sentences) == [tagger.tag([sentence])[0] for sentence in sentences]


def test_progress_grows_and_can_cancel(tmp_path):
    shares = []

    def cancel_half_way(share):
        shares.append(share)
        if share > 0.5:
            raise CancelledError

    with pytest.raises(CancelledError):
        load(str(tiny_model(tmp_path))).tag([WORDS[:end] for end in range(1, 10)], cancel_half_way)
    assert len(shares) > 2
    assert shares == sorted(shares)


def test_a_long_text_is_read_to_its_end():
    words = ("We", "sent", "the", "parcel", "to", "Ingrid", "Solberg", "again", ".") * 70
    (odds,) = load(str(real_model())).tag([words])
    people = [word for word, each in zip(words, odds, strict=True) if each.person > 0.5]
    assert people == ["Ingrid", "Solberg"] * 70
