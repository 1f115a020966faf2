"""Turns a prompt into a model's tokens, and its tokens into text."""

from collections.abc import Sequence
from pathlib import Path

from transformers import AutoTokenizer
from transformers.convert_slow_tokenizer import bytes_to_unicode

from labeltrace.base.errors import InputError

_BYTE_OF = {letter: byte for byte, letter in bytes_to_unicode().items()}
"""The alphabet in which a byte-level tokenizer, such as GPT-2's, spells its tokens."""


class Vocabulary:
    def __init__(self, folder: Path) -> None:
        self._tokenizer = AutoTokenizer.from_pretrained(folder, trust_remote_code=False)
        self.longest_input: int = self._tokenizer.model_max_length
        self._word = self._tokenizer.encode("a", add_special_tokens=False)
        self._word_length = len(self.text(self._word))

    def encode(self, prompt: str, *, chat: bool) -> list[int]:
        if not chat:
            return list(self._tokenizer.encode(prompt, verbose=False))
        if not self._tokenizer.chat_template:
            raise InputError("This model has no chat template. Leave out chat=True.")
        messages = [{"role": "user", "content": prompt}]
        encoded = self._tokenizer.apply_chat_template(messages, add_generation_prompt=True)
        return list(encoded["input_ids"])

    def text(self, tokens: Sequence[int]) -> str:
        return str(self._tokenizer.decode(list(tokens), clean_up_tokenization_spaces=False))

    def continuation(self, tokens: Sequence[int]) -> str:
        """Return the text as it reads after a word. SentencePiece drops a space at the start."""
        return self.text([*self._word, *tokens])[self._word_length :]

    def token_text(self, token: int) -> str:
        r"""Return a token with its leading space. Part of a character is written like `\xe2`."""
        piece = self._tokenizer.convert_ids_to_tokens(token)
        if piece is None:  # many networks have a few more outputs than there are tokens
            return f"<unused {token}>"
        text = self.continuation([token])
        if "\ufffd" not in text:
            return text or str(piece)
        if piece.startswith("<0x"):  # SentencePiece's name for a byte
            return rf"\x{piece[3:-1].lower()}"
        if all(letter in _BYTE_OF for letter in piece):
            return bytes(map(_BYTE_OF.__getitem__, piece)).decode(errors="backslashreplace")
        return text
