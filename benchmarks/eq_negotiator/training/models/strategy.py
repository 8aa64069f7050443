"""Fits the strategy's HMM and its priors about debtors to a lender's own negotiations."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from eq_negotiator.domain.errors import InputError
from eq_negotiator.strategy.belief import Priors, weigh, willing
from eq_negotiator.strategy.hmm import Array
from eq_negotiator.strategy.parameters import Parameters
from eq_negotiator.training.models.baum_welch import fit_hmm, log_likelihood
from eq_negotiator.training.models.logs import Log

FEWEST_NEGOTIATIONS = 50

# How many negotiations the starting priors are worth.
_PRIOR_WEIGHT = 20
# A promise is sometimes broken by someone who could have kept it, and the other way round.
_SURPRISE = 0.1
_STEPS = 200
_HELD_OUT_EVERY = 5


def fit_strategy(logs: Sequence[Log], start: Parameters) -> tuple[Parameters, dict[str, Any]]:
    """The summary compares the start with a fit that has not seen the fifth it is scored on."""
    answered = sum(bool(log.feelings) for log in logs)
    if answered < FEWEST_NEGOTIATIONS:
        raise InputError(
            f"only {answered} negotiations have a debtor's answer, and {FEWEST_NEGOTIATIONS} are"
            " needed; only those in which the agent haggled count, and simulated ones only with"
            " --simulated"
        )
    held_out = logs[::_HELD_OUT_EVERY]
    trial = _fit([log for n, log in enumerate(logs) if n % _HELD_OUT_EVERY], start)
    return _fit(logs, start), {
        "negotiations": len(logs),
        "answered": answered,
        "promises_recorded": sum(log.kept is not None for log in logs),
        "abandoned": sum(log.left for log in logs),
        "started_from": start.version,
        "held_out_log_likelihood": {
            "before": _scores(start, held_out),
            "after": _scores(trial, held_out),
        },
    }


def _fit(logs: Sequence[Log], start: Parameters) -> Parameters:
    fitted = fit_hmm(start.hmm, (log.feelings for log in logs))
    return replace(start, hmm=fitted, debtors=fit_priors(logs, start.debtors))


def fit_priors(logs: Sequence[Log], start: Priors) -> Priors:
    days, spread = _first_asks(logs, start)
    priors = Priors(start.kinds, days, spread, _leaving(logs, start))
    evidence = np.reshape([_evidence(log, priors) for log in logs], (len(logs), -1))
    evidence /= evidence.max(axis=1, keepdims=True)
    kinds = start.kinds.ravel()
    for _ in range(_STEPS):  # Expectation-maximisation, over the weights of a fixed mixture.
        counts = (
            kinds * (evidence.T @ (1 / (evidence @ kinds))) + _PRIOR_WEIGHT * start.kinds.ravel()
        )
        kinds = counts / counts.sum()
    return replace(priors, kinds=kinds.reshape(start.kinds.shape))


def _evidence(log: Log, priors: Priors) -> Array:
    """The likelihood of the whole negotiation, its outcome included, for each kind of debtor."""
    likelihood, floor, threshold = weigh(priors, log.rounds)
    if log.agreed_days is not None:
        chance = willing(log.agreed_days, threshold, floor, priors.yields(len(log.rounds)))
        if log.kept is not False:  # A yes that was not kept says little of what they could afford.
            likelihood *= _SURPRISE + (1 - _SURPRISE) * chance
        if log.kept is not None:
            likelihood *= np.where((floor <= log.agreed_days) == log.kept, 1 - _SURPRISE, _SURPRISE)
    return np.asarray(likelihood.mean(axis=0))


def _first_asks(logs: Sequence[Log], start: Priors) -> tuple[float, float]:
    firsts = (next((each.ask_days for each in log.rounds if each.ask_days), None) for log in logs)
    seen, centre = np.log(list(filter(None, firsts))), np.log(start.first_ask_days)
    weight = len(seen) + _PRIOR_WEIGHT
    mean = (seen.sum() + _PRIOR_WEIGHT * centre) / weight
    variance = (np.square(seen - mean).sum() + _PRIOR_WEIGHT * start.first_ask_spread**2) / weight
    return float(np.exp(mean)), float(np.sqrt(variance))


def _leaving(logs: Sequence[Log], start: Priors) -> Array:
    """Of the offers made after each number of messages, the share that were never answered."""
    last = len(start.leaving) - 1
    offers, unanswered = np.zeros(last + 1), np.zeros(last + 1)
    for log in logs:
        # An offer that may yet be answered, or that a person took over from, counts as neither.
        settled = len(log.rounds) + (log.left or log.agreed_days is not None)
        np.add.at(offers, np.minimum(np.arange(settled), last), 1)
        unanswered[min(len(log.rounds), last)] += log.left
    return np.asarray((unanswered + _PRIOR_WEIGHT * start.leaving) / (offers + _PRIOR_WEIGHT))


def _scores(parameters: Parameters, logs: Sequence[Log]) -> dict[str, float]:
    """For each negotiation, on average. Higher is better."""
    priors = parameters.debtors
    terms = sum(np.log((_evidence(log, priors) * priors.kinds).sum()) for log in logs)
    emotions = log_likelihood(parameters.hmm, (log.feelings for log in logs))
    return {"emotions": round(emotions / len(logs), 3), "terms": round(terms / len(logs), 3)}
