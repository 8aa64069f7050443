"""Turns chat messages into a model's tokens, and its tokens back into text."""

import unicodedata
from collections.abc import Sequence
from itertools import groupby

from jinja2 import TemplateError
from transformers import PreTrainedTokenizerBase

from eq_negotiator.generation.brief import ChatMessage, Role
from eq_negotiator.generation.prompt import parse_reply

_THINKING_STARTS, _THINKING_ENDS = "<think>", "\n</think>\n\n"
# What a token decodes to when it holds part of a character, which might be a currency sign.
PART_OF_A_CHARACTER = "\ufffd"


class Chat:
    def __init__(self, tokenizer: PreTrainedTokenizerBase, end_tokens: Sequence[int] = ()) -> None:
        self._tokenizer = tokenizer
        self._control_tokens = frozenset(
            token
            for token, added in tokenizer.added_tokens_decoder.items()
            if added.content.strip()
        )
        self.end_tokens = frozenset({*end_tokens, tokenizer.eos_token_id} - {None})
        self._unprinted = self._control_tokens | self.end_tokens
        self._has_system_role = self._shows_system_messages()

    def prompt(self, messages: Sequence[ChatMessage]) -> list[int]:
        """Only the template can put a control token in the result."""
        messages = [ChatMessage(each.role, self._defused(each.text)) for each in messages]
        try:
            text = self._render(messages if self._has_system_role else _alternating(messages))
        except TemplateError:
            text = self._render(_alternating(messages))
        if text.rstrip().endswith(_THINKING_STARTS):
            text += _THINKING_ENDS
        return self._encode(text)

    def begun(self, messages: Sequence[ChatMessage]) -> list[int]:
        """As `prompt`, but a last message from the model is the start of its answer."""
        *earlier, last = messages
        if not earlier or last.role is not Role.ASSISTANT:
            return self.prompt(messages)
        return self.prompt(earlier) + self.tokens(last.text)

    def tokens(self, text: str) -> list[int]:
        return self._encode(self._defused(text))

    def text(self, tokens: Sequence[int]) -> str:
        words = [token for token in tokens if token not in self._unprinted]
        return str(self._tokenizer.decode(words, clean_up_tokenization_spaces=False))

    def ends_answer(self, written: Sequence[int]) -> bool:
        return written[-1] in self.end_tokens

    def ends_lead(self, written: Sequence[int]) -> bool:
        return self.ends_answer(written) or parse_reply(self.text(written)).complete

    def allowed_tokens(self) -> list[int]:
        """What a reply may hold: no control token but the end, and no digit or currency sign."""
        texts = self._tokenizer.batch_decode([[token] for token in range(len(self._tokenizer))])
        return [
            token
            for token, text in enumerate(texts)
            if token in self.end_tokens
            or not (token in self._control_tokens or any(map(_may_be_figure, text)))
        ]

    def _encode(self, text: str) -> list[int]:
        return list(self._tokenizer.encode(text, add_special_tokens=False, verbose=False))

    def _defused(self, text: str) -> str:
        """Blanks whatever the tokenizer itself would read as a control token."""
        encoded = self._tokenizer(
            text, add_special_tokens=False, return_offsets_mapping=True, verbose=False
        )
        characters = list(text)
        for token, (start, stop) in zip(encoded.input_ids, encoded.offset_mapping, strict=True):
            if token in self._control_tokens:
                characters[start:stop] = " " * (stop - start)
        blanked = "".join(characters)
        return text if blanked == text else self._defused(blanked)

    def _render(self, messages: Sequence[ChatMessage]) -> str:
        return str(
            self._tokenizer.apply_chat_template(
                [{"role": message.role.value, "content": message.text} for message in messages],
                add_generation_prompt=True,
                tokenize=False,
                enable_thinking=False,
            )
        )

    def _shows_system_messages(self) -> bool:
        """Some templates refuse a system message, and some leave it out without a word."""
        probe = ChatMessage(Role.SYSTEM, "standing instructions")
        try:
            return probe.text in self._render([probe, ChatMessage(Role.USER, "hello")])
        except TemplateError:
            return False


def _alternating(messages: Sequence[ChatMessage]) -> list[ChatMessage]:
    """The form that every template takes: the user first, then strictly by turns."""
    turns = [
        ChatMessage(Role.ASSISTANT if is_model else Role.USER, "\n\n".join(m.text for m in run))
        for is_model, run in groupby(messages, lambda message: message.role is Role.ASSISTANT)
    ]
    return turns if turns[0].role is Role.USER else [ChatMessage(Role.USER, "Hello."), *turns]


def _may_be_figure(character: str) -> bool:
    return (
        character.isnumeric()
        or character == PART_OF_A_CHARACTER
        or unicodedata.category(character) == "Sc"
    )
