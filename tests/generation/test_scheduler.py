import random
import threading

import pytest
from hypothesis import given
from hypothesis import strategies as st

from eq_negotiator.domain.errors import OverloadedError, UnavailableError
from eq_negotiator.generation.jobs import Scoring, Style, Writing, sample
from eq_negotiator.generation.prefix_cache import PrefixCache, common_length
from eq_negotiator.generation.runner import Prediction
from eq_negotiator.generation.scheduler import Scheduler
from eq_negotiator.generation.speculation import Drafts
from tests.generation.fakes import VOCABULARY, FakeRunner, predict

sequences = st.lists(st.integers(0, 2), min_size=1, max_size=20)


def finish(scheduler, *jobs):
    for job in jobs:
        scheduler.submit(job)
    for _ in range(2000):
        if not (scheduler.waiting or scheduler.running):
            return
        scheduler.step()
    pytest.fail("the scheduler never finished")


def written_alone(prompt, count, temperature=0.0, seed=0):
    tokens, chance = list(prompt), random.Random(seed)
    for _ in range(count):
        tokens.append(sample(predict(tokens), temperature, chance.random()))
    return tokens[len(prompt) :]


@given(
    prompts=st.lists(sequences, min_size=1, max_size=8),
    slots=st.integers(1, 4),
    step_tokens=st.integers(4, 30),
    cache_tokens=st.integers(0, 60),
    temperature=st.sampled_from([0, 0.6, 2]),
)
def test_batching_caching_and_drafts_never_change_a_reply(
    prompts, slots, step_tokens, cache_tokens, temperature
):
    runner = FakeRunner(
        slots=slots, step_tokens=step_tokens, cheap_tokens=step_tokens, cache_tokens=cache_tokens
    )
    expected = [written_alone(prompt, 9, temperature, seed) for seed, prompt in enumerate(prompts)]
    drafts = Drafts(expected[::2])
    jobs = [
        Writing(p, Style(9, temperature, seed, drafts=drafts)) for seed, p in enumerate(prompts)
    ]

    finish(Scheduler(runner, 10), *jobs)

    assert [job.written for job in jobs] == expected
    assert all(sum(step) <= step_tokens and len(step) <= slots for step in runner.steps)


def test_a_right_draft_saves_steps_and_stops_where_the_reply_does():
    runner, expected = FakeRunner(), written_alone([1, 2], 12)
    style = Style(12, is_complete=lambda written: len(written) == 7, drafts=Drafts([expected]))
    finish(Scheduler(runner, 1), job := Writing([1, 2], style))
    assert (job.written, job.complete) == (expected[:7], True)
    assert runner.steps == [[2], [4], [4]]


def test_drafts_take_only_cheap_tokens():
    runner, drafts = FakeRunner(cheap_tokens=4), Drafts([written_alone([1], 8)])
    finish(Scheduler(runner, 1), *(Writing([1], Style(8, drafts=drafts)) for _ in range(3)))
    assert runner.steps[1] == [2, 1, 1]


def test_a_long_prompt_goes_in_chunks_beside_replies_in_progress():
    runner = FakeRunner(step_tokens=10)
    scheduler = Scheduler(runner, 1)
    scheduler.submit(Writing([1], Style(5)))
    scheduler.step()
    finish(scheduler, Writing([2] * 20, Style(1)))
    assert runner.steps == [[1], [1, 9], [1, 9], [1, 2], [1]]


def test_the_next_turn_pays_only_for_what_is_new():
    scheduler = Scheduler(FakeRunner(), 1)
    finish(scheduler, first := Writing([1] * 30, Style(5)))
    finish(scheduler, second := Writing([*first.tokens, 3, 3], Style(5)))
    finish(scheduler, again := Writing([1] * 30, Style(5)))
    assert (first.cached, second.cached, again.cached) == (0, 34, 29)


def test_some_tokens_can_be_kept_from_chance():
    style = Style(10, 2, seed=1, is_greedy=lambda written: len(written) < 5)
    finish(Scheduler(FakeRunner(), 1), job := Writing([1], style))
    assert job.written[:5] == written_alone([1], 5)
    assert job.written != written_alone([1], 10)


def test_sampling_follows_the_softmax():
    prediction = Prediction([7, 8, 9], [1.0, 0.0, float("-inf")])
    picks = [sample(prediction, 0.5, step / 1000) for step in range(1000)]
    assert [picks.count(token) for token in (7, 8, 9)] == [881, 119, 0]
    assert sample(prediction, 1e-30, 0.999) == 7


def test_a_full_queue_refuses_until_someone_hangs_up():
    scheduler = Scheduler(FakeRunner(slots=1), queue_size=1)
    running, queued, refused = (Writing([1], Style(50)) for _ in range(3))
    scheduler.submit(running)
    scheduler.submit(queued)
    scheduler.step()
    with pytest.raises(OverloadedError):
        scheduler.submit(refused)

    scheduler.cancel(queued)
    scheduler.submit(refused)
    scheduler.cancel(running)
    scheduler.step()
    assert list(scheduler.running) == [refused]
    assert (len(running.written), queued.written) == (1, [])


def test_smaller_steps_get_round_a_lack_of_memory():
    runner = FakeRunner()
    runner.fault = lambda chunks: sum(len(c.tokens) for c in chunks) > 20 and MemoryError()
    finish(Scheduler(runner, 1), job := Writing([1, 2] * 40, Style(3)))
    assert job.written == written_alone([1, 2] * 40, 3)


def test_only_the_newest_job_is_lost_when_memory_stays_short():
    runner = FakeRunner()
    runner.fault = lambda chunks: len(chunks) > 2 and MemoryError()
    jobs = [Writing([token], Style(4)) for token in range(3)]
    finish(Scheduler(runner, 1), *jobs)
    assert [job.written for job in jobs[:2]] == [written_alone([0], 4), written_alone([1], 4)]
    assert isinstance(jobs[2].error, OverloadedError)


def test_a_failed_step_fails_its_jobs_and_no_later_ones():
    runner = FakeRunner()
    scheduler = Scheduler(runner, 1)
    runner.fault = lambda chunks: chunks[0].tokens == [5] and RuntimeError()
    finish(scheduler, bad := Writing([5], Style(1)))
    finish(scheduler, good := Writing([1], Style(1)))
    assert isinstance(bad.error, RuntimeError)
    assert (good.error, good.written) == (None, written_alone([1], 1))


def test_stopping_answers_everyone_still_waiting():
    scheduler = Scheduler(FakeRunner(slots=1), 1)
    jobs = [Writing([1], Style(10**6)) for _ in range(2)]
    jobs[0].notify = scheduler.stop
    thread = threading.Thread(target=scheduler.serve)
    for job in jobs:
        scheduler.submit(job)
    thread.start()
    thread.join()
    assert all(isinstance(job.error, UnavailableError) for job in jobs)
    with pytest.raises(UnavailableError):
        scheduler.submit(Writing([1], Style(1)))


@given(
    prompt=sequences,
    choices=st.lists(st.lists(st.integers(0, VOCABULARY - 1), min_size=1), min_size=1, max_size=5),
    step_tokens=st.integers(1, 30),
)
def test_scoring_runs_the_prompt_once(prompt, choices, step_tokens):
    runner = FakeRunner(step_tokens=step_tokens, cheap_tokens=0)
    finish(Scheduler(runner, 1), job := Scoring(prompt, choices))
    assert job.log_probabilities == [
        sum(
            predict(prompt + choice[:at]).log_probabilities[token]
            for at, token in enumerate(choice)
        )
        for choice in choices
    ]
    assert sum(map(sum, runner.steps)) == len(prompt) + sum(len(each) - 1 for each in choices)


@given(st.lists(sequences, max_size=12), sequences, st.sampled_from([0, 10, 25, 1000]))
def test_the_cache_stays_in_bounds_and_returns_a_true_prefix(stored, wanted, limit):
    cache = PrefixCache(limit)
    for tokens in stored:
        cache.add(tokens, lambda start, stop, tokens=tokens: tokens[start:stop])
        assert cache.size <= limit
    found = [token for segment, length in cache.find(wanted) for token in segment[:length]]
    assert found == wanted[: len(found)]
    if limit == 1000:
        assert len(found) == max((common_length(each, wanted) for each in stored), default=0)


def test_the_cache_keeps_the_shared_prefix_and_drops_the_stalest_branch():
    cache, fixed = PrefixCache(14), [9] * 10
    for ending in ([], [1, 1], [2, 2], [1, 1], [3, 3]):
        cache.add(fixed + ending, lambda start, stop: None)
    lengths = [sum(length for _, length in cache.find([*fixed, n, n])) for n in (1, 2, 3)]
    assert lengths == [12, 10, 12]
