"""The local engine: a model in this process, on a thread of its own."""

import asyncio
from collections.abc import AsyncGenerator, AsyncIterator, Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import aclosing, asynccontextmanager
from dataclasses import replace
from functools import lru_cache

import torch

from eq_negotiator.domain.dialogue import Utterance
from eq_negotiator.domain.errors import (
    InputError,
    InvalidFieldError,
    OverloadedError,
    UnavailableError,
)
from eq_negotiator.generation.brief import Brief, ChatMessage, Role
from eq_negotiator.generation.engine import (
    ChatCompletion,
    ChatRequest,
    Completion,
    Engine,
    FinishReason,
    GpuMemory,
    Request,
    Token,
    warm_up_request,
)
from eq_negotiator.generation.jobs import Answering, Job, Scoring, Style, Writing
from eq_negotiator.generation.prompt import (
    build_prompt,
    is_picking_facts,
    parse_reply,
    read_written,
)
from eq_negotiator.generation.runners.loading import Loaded, Options, load
from eq_negotiator.generation.runners.selection import capacity_for, choose_runner
from eq_negotiator.generation.scheduler import Scheduler
from eq_negotiator.generation.speculation import Drafts, replies_to_draft
from eq_negotiator.generation.stop_sequences import before_stop, settled
from eq_negotiator.inference.quiet import quiet

# Text with more characters than this for each token of room is refused without being tokenized.
_LONGEST_TOKEN_CHARS = 16
# Room for the longest dialogue in prose. Digits and symbols would take four times as many.
_MOST_DIALOGUE_TOKENS = 1400


class LocalEngine(Engine):
    def __init__(self, loaded: Loaded, batch_size: int, queue_size: int) -> None:
        self.model, self._chat = loaded.model, loaded.chat
        capacity = capacity_for(loaded.network, batch_size)
        rounded = self.model.quantization != "float32"
        with quiet():
            runner = choose_runner(
                loaded.network, capacity, self._chat.allowed_tokens(), rounded=rounded
            )
        self._context = capacity.context
        self._drafts = lru_cache(256)(lambda replies: Drafts(map(self._chat.tokens, replies)))
        self.scheduler = Scheduler(runner, queue_size)

    @property
    def waiting(self) -> int:
        return len(self.scheduler.waiting)

    @property
    def running(self) -> int:
        return len(self.scheduler.running)

    @property
    def gpu_memory(self) -> GpuMemory:
        """The CUDA branch has not run on a GPU."""
        device = self.model.device
        if not device.startswith("cuda"):
            return GpuMemory()
        total = torch.cuda.get_device_properties(device).total_memory
        return GpuMemory(
            torch.cuda.memory_allocated(device), torch.cuda.memory_reserved(device), total
        )

    async def generate(self, request: Request) -> AsyncGenerator[str | Completion]:
        brief = request.brief
        messages, prompt = self._prompt(brief, self._context - request.max_tokens)
        drafts = self._drafts(replies_to_draft(brief, messages))
        style = Style(
            request.max_tokens,
            request.temperature,
            request.seed,
            self._chat.ends_answer if brief.guide else self._chat.ends_lead,
            lambda written: not brief.guide and is_picking_facts(self._chat.text(written)),
            drafts,
        )
        job, lead = Writing(prompt, style), parse_reply("")
        async with aclosing(self._progress(job)) as progress:
            async for _ in progress:
                sent, lead = len(lead.text), read_written(brief, self._chat.text(job.written))
                if piece := lead.text[sent:]:
                    yield piece
        yield Completion(
            FinishReason.COMPLETE if job.complete else FinishReason.LENGTH,
            lead.facts,
            prompt_tokens=job.prompt_length,
            cached_tokens=job.cached,
            generated_tokens=len(job.written),
            queue_seconds=job.admitted_at - job.arrived_at,
            prefill_seconds=job.first_token_at - job.admitted_at,
            decode_seconds=job.last_token_at - job.first_token_at,
        )

    async def complete_chat(self, request: ChatRequest) -> AsyncGenerator[str | ChatCompletion]:
        chat, stops = self._chat, request.stop_sequences

        def is_complete(written: Sequence[int]) -> bool:
            return chat.ends_answer(written) or any(s in chat.text(written) for s in stops)

        prompt = await self._chat_prompt(
            self._chat.prompt, request.messages, request.max_tokens or 1
        )
        max_tokens = request.max_tokens or self._context - len(prompt)
        job = Answering(prompt, Style(max_tokens, request.temperature, request.seed, is_complete))
        sent = 0
        async with aclosing(self._progress(job)) as progress:
            async for _ in progress:
                if piece := settled(chat.text(job.written), stops)[sent:]:
                    sent += len(piece)
                    yield piece
        if rest := before_stop(chat.text(job.written), stops)[sent:]:
            yield rest
        drawn = zip(job.written, job.log_probabilities, strict=True)
        yield ChatCompletion(
            FinishReason.COMPLETE if job.complete else FinishReason.LENGTH,
            prompt,
            [Token(token, chat.text([token]), score) for token, score in drawn],
        )

    async def score(self, messages: Sequence[ChatMessage], choices: Sequence[str]) -> list[float]:
        answers = [self._chat.tokens(choice) for choice in choices]
        if not all(answers):
            raise InvalidFieldError("choices", "each must hold text that the model can write")
        prompt = await self._chat_prompt(self._chat.begun, messages, max(map(len, answers)))
        job = Scoring(prompt, answers)
        async with aclosing(self._progress(job)) as progress:
            async for _ in progress:
                pass
        return job.log_probabilities

    async def _chat_prompt(
        self,
        render: Callable[[Sequence[ChatMessage]], list[int]],
        messages: Sequence[ChatMessage],
        answer_tokens: int,
    ) -> list[int]:
        if sum(len(message.text) for message in messages) > self._context * _LONGEST_TOKEN_CHARS:
            raise InvalidFieldError("messages", f"exceed the context of {self._context:,} tokens")
        prompt = await asyncio.to_thread(render, messages)
        if (needed := len(prompt) + answer_tokens) > self._context:
            raise InvalidFieldError(
                "messages",
                f"need {needed:,} tokens with the answer; the model's context is {self._context:,}",
            )
        return prompt

    async def _progress(self, job: Job) -> AsyncGenerator[None]:
        """Yields whenever the job has moved on, and for the last time once it is done."""
        loop, news = asyncio.get_running_loop(), asyncio.Event()
        job.notify = lambda: loop.call_soon_threadsafe(news.set)
        self.scheduler.submit(job)
        try:
            done = False
            while not done:
                await news.wait()
                news.clear()
                done = job.done
                if job.error:
                    raise job.error
                yield
        finally:
            self.scheduler.cancel(job)

    def _prompt(self, brief: Brief, limit: int) -> tuple[list[ChatMessage], list[int]]:
        while True:
            messages = build_prompt(brief, tuned=bool(self.model.adapter))
            prompt = self._chat.prompt(messages)
            if len(prompt) <= limit and self._is_affordable(messages[-1].text):
                return messages, prompt
            if not brief.dialogue:
                reason = f"needs {len(prompt):,} tokens; the model's context has room for {limit:,}"
                raise InvalidFieldError("brief", reason)
            brief = replace(brief, dialogue=_halved(brief.dialogue))

    def _is_affordable(self, dialogue: str) -> bool:
        most = _MOST_DIALOGUE_TOKENS
        return len(dialogue.encode()) <= most or len(self._chat.tokens(dialogue)) <= most


def _halved(dialogue: tuple[Utterance, ...]) -> tuple[Utterance, ...]:
    """The newer half of the messages, or else the first half of the only one."""
    if len(dialogue) > 1:
        return dialogue[len(dialogue) // 2 :]
    text = dialogue[0].text[: len(dialogue[0].text) // 2]
    return (replace(dialogue[0], text=text),) if text else ()


@asynccontextmanager
async def open_local(
    options: Options,
    batch_size: int,
    queue_size: int,
    *,
    words_replies: bool = True,
    on_end: Callable[[], None] = lambda: None,
) -> AsyncIterator[LocalEngine]:
    """Yields once the model has answered and, if it `words_replies`, cached their fixed prompt.
    Calls `on_end` once it can answer no more, as after a fatal CUDA error."""
    loop = asyncio.get_running_loop()
    # CUDA graphs and torch's CPU workers belong to the thread that made them.
    with ThreadPoolExecutor(1, "generation") as thread:
        try:
            engine = await loop.run_in_executor(
                thread, lambda: LocalEngine(load(options), batch_size, queue_size)
            )
        except torch.OutOfMemoryError:
            raise InputError(f"the GPU has no room for a batch size of {batch_size}") from None
        serving = loop.run_in_executor(thread, engine.scheduler.serve)
        serving.add_done_callback(lambda _: on_end())
        try:
            try:
                if words_replies:
                    async for _ in engine.generate(warm_up_request()):
                        pass
                else:
                    await engine.score([ChatMessage(Role.USER, "Hello?")], ["Hello"])
            except (InvalidFieldError, OverloadedError, UnavailableError) as error:
                raise InputError(f"model {engine.model.name!r} cannot run: {error}") from None
            yield engine
        finally:
            engine.scheduler.stop()
            await serving
