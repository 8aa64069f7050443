"""Plays whatever an experiment's journal lacks, one creditor at a time."""

from collections.abc import Callable, Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import AbstractContextManager, ExitStack, contextmanager
from dataclasses import dataclass
from functools import cache

from anyio.from_thread import start_blocking_portal
from prometheus_client import CollectorRegistry
from tqdm import tqdm

from eq_negotiator.bench.load.process import private_server
from eq_negotiator.bench.load.rig import Rig
from eq_negotiator.client import Client, Speaker, Utterance
from eq_negotiator.domain import wire
from eq_negotiator.domain.labels import Violation
from eq_negotiator.experiment.design import BARE, PERSONA, Design
from eq_negotiator.experiment.episodes import Episode, Trial
from eq_negotiator.experiment.matches import Creditor, Served, Wordless
from eq_negotiator.experiment.prompted_players import Bare
from eq_negotiator.measurement.chat import AT_ONCE, ChatModel
from eq_negotiator.measurement.journal import Journal
from eq_negotiator.runtime.server import rpc_histogram, serving
from eq_negotiator.runtime.settings import ServiceName, Settings
from eq_negotiator.simulation.play import HAGGLING_PROFILE
from eq_negotiator.strategy.decision import Strategy
from eq_negotiator.strategy.servicer import service_for

# Opens a client of the product, with the given strategy inside it, or else its own.
Product = Callable[[Strategy | None], AbstractContextManager[Client]]


@dataclass(frozen=True)
class Cast:
    """Who plays. Without a product, the strategies play wordless."""

    strategies: Mapping[str, Strategy]
    product: Product | None
    bare: Callable[[], AbstractContextManager[ChatModel]]
    persona: Callable[[], AbstractContextManager[ChatModel]]


def run(design: Design, cast: Cast, journal: Journal[Trial, Episode], audited: int | None) -> None:
    """Conduct is scored in the first `audited` cases."""
    scored = {case.line for case in design.cases[:audited]}
    with ExitStack() as stack:
        persona = cache(lambda: stack.enter_context(cast.persona()))
        for name in design.creditors:
            if trials := [each for each in design.trials(name) if each not in journal.entries]:
                chat = persona() if any(each.debtor == PERSONA for each in trials) else None
                _play_all(design, cast, trials, chat, scored, journal)


def _play_all(
    design: Design,
    cast: Cast,
    trials: list[Trial],
    persona: ChatModel | None,
    scored: set[int],
    journal: Journal[Trial, Episode],
) -> None:
    name = trials[0].creditor
    strategy = cast.strategies.get(name)
    with ExitStack() as stack:
        client = stack.enter_context(cast.product(strategy)) if cast.product else None
        creditor: Creditor
        if name == BARE:
            creditor = Bare(stack.enter_context(cast.bare()))
        else:
            creditor = Served(client) if client else Wordless(cast.strategies[name])

        def play(trial: Trial) -> Episode:
            episode = design.play(trial, creditor, persona)
            if client and trial.case in scored:
                episode.conduct = _conduct(client, episode)
            return episode

        episodes: Iterator[Episode] = map(play, trials)
        if client:  # Several at once, so that the models can batch.
            pool = ThreadPoolExecutor(AT_ONCE)
            stack.callback(pool.shutdown, wait=False, cancel_futures=True)
            episodes = (
                done.result() for done in as_completed(pool.submit(play, t) for t in trials)
            )
        for episode in tqdm(episodes, name, len(trials), unit="case", delay=1, mininterval=1):
            journal.add(episode)


def _conduct(client: Client, episode: Episode) -> dict[str, int]:
    replies = filter(None, (each.reply for each in episode.exchanges))
    score = client.audit_transcript(
        Utterance(speaker=Speaker.SPEAKER_AGENT, text=reply) for reply in replies
    )
    return {wire.read_label(Violation, each.violation): each.message_count for each in score.counts}


@contextmanager
def product_on(rig: Rig, strategy: Strategy) -> Iterator[Client]:
    """The real services, but for the strategy, which is served from this process."""
    unlocked = Settings.model_construct(shutdown_seconds=0.1)
    latency, service = rpc_histogram(CollectorRegistry()), service_for(strategy)
    server = serving(ServiceName.STRATEGY, service, "127.0.0.1", 0, unlocked, latency)
    with (
        start_blocking_portal() as portal,
        portal.wrap_async_context_manager(server) as address,
        private_server(
            ServiceName.NEGOTIATION,
            ignoring=["EQN_POLICY"],
            profile=HAGGLING_PROFILE,
            strategy_address=address,
            **rig.peers,
        ) as front,
        Client(front.address) as client,
    ):
        yield client
