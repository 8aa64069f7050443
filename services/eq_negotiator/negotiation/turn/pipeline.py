"""One turn, from top to bottom. No transaction is open while a model runs."""

import asyncio
from collections.abc import Awaitable
from dataclasses import dataclass

from eq_negotiator.domain.errors import UnavailableError
from eq_negotiator.domain.labels import Move
from eq_negotiator.negotiation.metrics import STORAGE, Metrics
from eq_negotiator.negotiation.peers import Peers, Trace
from eq_negotiator.negotiation.reading import Reading, read, signals_alone
from eq_negotiator.negotiation.reply.drafts import audit, compose
from eq_negotiator.negotiation.reply.fixed import fixed_reply
from eq_negotiator.negotiation.state.overrides import ruling
from eq_negotiator.negotiation.state.values import Decision, Override, RefusalError, Situation
from eq_negotiator.negotiation.storage.store import Store, agent_for
from eq_negotiator.negotiation.storage.tables import Turn
from eq_negotiator.negotiation.turn.commit import Outcome, commit
from eq_negotiator.negotiation.turn.decision import decide
from eq_negotiator.negotiation.turn.intake import Arrival, take_snapshot
from eq_negotiator.negotiation.turn.leases import Leases
from eq_negotiator.runtime.logs import log_failure
from eq_negotiator.runtime.tracing import span


@dataclass(frozen=True)
class Pipeline:
    store: Store
    peers: Peers
    leases: Leases
    metrics: Metrics

    async def run_turn(self, taking_in: Awaitable[Arrival]) -> Turn:
        peers, trace = self.peers, Trace()

        # 1. Take in. This is one of intake.py's transactions, such as `receive_message`.
        arrival = await taking_in
        if not self.leases.may_begin(arrival):  # It is a retry.
            return await self.leases.result_of(arrival.turn)

        with self.leases.holding(arrival.turn):
            if arrival.wait_seconds:  # A further part will overtake this turn, and be read with it.
                await asyncio.sleep(arrival.wait_seconds)
            situation, reading = await self._take_snapshot(arrival), None
            try:
                async with self.leases.unless_flooded(arrival.turn):
                    # 2. Read what the debtor has said since our last answer.
                    if messages := list(situation.unanswered.values()):
                        reading = await read(peers, trace, messages, situation.context)
                    # 3. Decide what to do. A stop or a handoff outranks the strategy.
                    decision = await decide(peers, trace, situation, reading)
                    # 4. Compose the ways to say it.
                    drafts = compose(situation, reading, decision)
                    # 5. Audit them, until one may go.
                    reply = await audit(peers, trace, drafts)
                # 6. Commit the turn and its record, unless something newer has overtaken it.
                return await self._commit(situation, Outcome(reading, decision, reply), trace)
            except UnavailableError:
                raise  # The database is away. The turn stays pending, and is resumed.
            except Exception as failure:
                return await self._commit(situation, _fall_back(situation, reading, failure), trace)

    async def _take_snapshot(self, arrival: Arrival) -> Situation:
        with span(STORAGE):
            agent = agent_for(arrival.turn.negotiation.tenant)
            return await self.store.read(agent, take_snapshot, arrival)

    async def _commit(self, situation: Situation, outcome: Outcome, trace: Trace) -> Turn:
        with span(STORAGE):
            agent = agent_for(situation.negotiation.tenant)
            turn = await self.store.write(agent, commit, situation, outcome, trace)
        self.metrics.observe_turn(turn, trace)
        return turn


def _fall_back(situation: Situation, reading: Reading | None, failure: Exception) -> Outcome:
    """A stage refused, broke or was dropped. Left pending, the turn would be retried for ever."""
    negotiation, refusal = situation.negotiation, None
    if isinstance(failure, RefusalError):
        refusal = failure.instead
    else:
        if not isinstance(failure, TimeoutError):
            log_failure("answering a turn", failure)
        message = situation.unanswered.get(situation.turn.id)
        reading = signals_alone(message) if message else None
    established, urgent = ruling(negotiation, reading, situation.now, situation.policy.conduct)
    override = refusal or urgent or Override(Move.HAND_OFF, "An internal error.")
    reply = fixed_reply(negotiation, situation.policy, override, situation.now)
    return Outcome(reading, Decision(override, established), reply)
