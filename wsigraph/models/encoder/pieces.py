"""A checkpoint's tokenizer, under tokenizers 1.x or under the 0.x that transformers requires."""

from typing import Any

from tokenizers import Tokenizer

Pieces = tuple[int, ...]


class Splitter:
    """Splits text into word pieces. A special token in the text, such as [MASK], is just text."""

    def __init__(self, definition: str) -> None:
        tokenizer: Any = Tokenizer.from_str(definition)
        if hasattr(tokenizer, "compile"):
            tokenizer.padding = tokenizer.truncation = None
            self._tokenizer, self._options = tokenizer.compile(), {"encode_special_tokens": True}
        else:
            tokenizer.no_padding()
            tokenizer.no_truncation()
            tokenizer.encode_special_tokens = True
            self._tokenizer, self._options = tokenizer, {}
        self.frame: Pieces = tuple(self._tokenizer.encode("").ids)
        masks = map(self._tokenizer.token_to_id, ("[MASK]", "<mask>"))
        self.mask: Pieces = tuple(id for id in masks if id is not None)[:1]

    def __call__(self, text: str) -> Pieces:
        text = text.encode(errors="replace").decode()  # a lone surrogate stops the tokenizer
        text = f" {text}".rstrip()  # so that a first word is spelt like any other
        return tuple(self._tokenizer.encode(text, add_special_tokens=False, **self._options).ids)

    def whole_words(self) -> dict[int, str]:
        """The pieces that spell a word by themselves, however the tokenizer marks them."""
        ids = range(self._tokenizer.get_vocab_size())
        spellings = ((id, self._tokenizer.decode([id]).strip()) for id in ids)
        return {id: word for id, word in spellings if word.isalpha() and self(word) == (id,)}
