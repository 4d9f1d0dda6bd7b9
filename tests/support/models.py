"""Models for the tests of the names extra: the real one, and tiny ones that are made on the spot."""

from functools import cache

from trailview.errors import TrailviewError
from trailview.model.config import DEFAULT_NAMES_MODEL
from trailview.names.fetching import fetch
from trailview.names.folders import folder_of

TAUGHT = "the parcel for Ingrid went to Oslo and a note was left"


@cache
def real_model():
    """Its folder. It is fetched if it is not here."""
    try:
        return folder_of(DEFAULT_NAMES_MODEL)
    except TrailviewError:
        return fetch(DEFAULT_NAMES_MODEL)


def tiny_model(folder, *, labels=("O", "B-PER", "B-LOC"), tokenizer="wordpiece", head="ForTokenClassification"):
    """Its weights are random."""
    import torch
    import transformers

    transformers.logging.disable_progress_bar()
    words = _tokenizer(tokenizer)
    config = transformers.BertConfig(
        vocab_size=len(words),
        hidden_size=8,
        num_hidden_layers=1,
        num_attention_heads=1,
        intermediate_size=8,
        max_position_embeddings=128,
        initializer_range=1.0,
        id2label=dict(enumerate(labels)),
    )
    torch.manual_seed(0)
    getattr(transformers, f"Bert{head}")(config).save_pretrained(folder)
    words.save_pretrained(folder)
    return folder


def _tokenizer(kind):
    import tokenizers
    import transformers

    special = ["[UNK]", "[CLS]", "[SEP]"]
    untrained = {
        "wordpiece": lambda: tokenizers.BertWordPieceTokenizer(lowercase=False),
        "bpe": tokenizers.ByteLevelBPETokenizer,
        "sentencepiece": lambda: tokenizers.SentencePieceBPETokenizer(unk_token="[UNK]"),
    }
    trained = untrained[kind]()
    trained.train_from_iterator([TAUGHT] * 3, special_tokens=special, show_progress=False)
    plain = tokenizers.Tokenizer.from_str(trained.to_str())
    plain.post_processor = tokenizers.processors.TemplateProcessing(
        single="[CLS] $A [SEP]", special_tokens=[("[CLS]", 1), ("[SEP]", 2)]
    )
    return transformers.PreTrainedTokenizerFast(tokenizer_object=plain, unk_token="[UNK]")
