"""Each fault. It returns only once it has really happened."""

import asyncio
from functools import partial

from tests.gateway.faults.debtors import CLICK, IN_WORDS
from tests.gateway.faults.replicas import REAL, Trap
from tests.gateway.rig import eventually


async def _kill(stage, name, then=lambda: None):
    replica = stage.replicas[name]
    replica.kill()
    then()
    await replica.start()


async def _kill_at_any_moment(stage):
    await asyncio.sleep(stage.random.random())
    await _kill(stage, REAL)


async def _stall_a_text(stage, *, after_accepting, kills):
    fault = stage.texts.stall(after_accepting=after_accepting)
    await stage.until(fault.reached.is_set, "sms")
    if kills:
        await _kill(stage, stage.texts.faulted.replica, fault.released.set)
    else:
        await asyncio.sleep(stage.random.random())
        fault.released.set()


async def _spoil_a_text(stage, how, *arguments, **options):
    getattr(stage.texts, how)(*arguments, **options)
    await stage.until(lambda: not stage.texts.is_armed, "sms")


async def _stall_a_mail(stage, step):
    stall = stage.mails.stall(step)
    await stage.until(stall.reached.is_set, "email")
    return stall, stage.mails.faulted


async def _kill_during_a_mail(stage, step):
    stall, attempt = await _stall_a_mail(stage, step)
    attempt.is_unanswered = True
    await _kill(stage, attempt.replica, stall.release)


async def _delay_a_mail(stage):
    stall, _ = await _stall_a_mail(stage, "DATA")
    await asyncio.sleep(stage.random.random())
    stall.release()


async def _stop_during_a_mail(stage):
    stall, attempt = await _stall_a_mail(stage, "RCPT")
    await _say_stop(stage, attempt.address)
    stall.release()


async def _stop_while_a_message_waits(stage, channel):
    await _say_stop(stage, (await put_off(stage, channel)).address)


async def _say_stop(stage, address):
    """Returns once it is stored."""
    debtor = stage.crowd.debtors[address]
    if not any(each.is_stop for each in debtor.said):
        await stage.crowd.say(debtor, IN_WORDS)
    await eventually(partial(stage.has_stored, debtor), 60)


async def put_off(stage, channel):
    """Returns an attempt that failed for now. Its message waits a minute for the next."""
    if channel == "sms":
        await _spoil_a_text(stage, "refuse", 30003)
        return stage.texts.faulted
    await _spoil_a_mail(stage, "refuse", "DATA", "451 4.3.0 Try later")
    return stage.mails.faulted


async def _spoil_a_mail(stage, how, *arguments):
    getattr(stage.mails, how)(*arguments)
    await stage.until(lambda: not stage.mails.is_armed, "email")


async def _stall_imap(stage):
    stall = stage.mails.stall_imap()
    await stage.crowd.say(await writer(stage, "email"))
    await eventually(stall.reached.is_set, 60)
    await asyncio.sleep(1 + stage.random.random())
    stall.release()


async def writer(stage, channel):
    """A debtor who is about to write."""

    def look():
        debtor = stage.crowd.ready(channel)
        return debtor if debtor and debtor.lines[0] != CLICK else None

    return await stage.until(look, channel)


async def _write(stage, channel, copies):
    await stage.crowd.say(await writer(stage, channel), copies=copies)


async def _kill_during_an_arrival(stage, channel, *, after_storing):
    debtor = await writer(stage, channel)
    trap = Trap(debtor.address.encode(), after_storing)
    for each in stage.replicas.values():
        each.trap = trap
    sending = asyncio.create_task(stage.crowd.send(debtor, stage.crowd.compose(debtor)))
    await eventually(lambda: trap.holder, 60)
    if after_storing:
        await eventually(partial(stage.has_stored, debtor), 60)
    await _kill(stage, trap.holder)
    await sending


def _with(fault, *arguments, **options):
    return lambda stage: fault(stage, *arguments, **options)


_BEFORE, _AFTER = {"after_accepting": False}, {"after_accepting": True}

FAULTS = {
    "kill at any moment": _kill_at_any_moment,
    "kill in a stall, before a text is accepted": _with(_stall_a_text, kills=True, **_BEFORE),
    "kill in a stall, after a text is accepted": _with(_stall_a_text, kills=True, **_AFTER),
    "kill in a stall, before a mail is accepted": _with(_kill_during_a_mail, "DATA"),
    "kill in a stall, after a mail is accepted": _with(_kill_during_a_mail, "END"),
    "kill before a text is stored": _with(_kill_during_an_arrival, "sms", after_storing=False),
    "kill after a text is stored": _with(_kill_during_an_arrival, "sms", after_storing=True),
    "kill before a mail is stored": _with(_kill_during_an_arrival, "email", after_storing=False),
    "kill after a mail is stored": _with(_kill_during_an_arrival, "email", after_storing=True),
    "provider stalls": _with(_stall_a_text, kills=False, **_AFTER),
    "provider drops a text": _with(_spoil_a_text, "drop", **_BEFORE),
    "provider answers 429": _with(_spoil_a_text, "refuse", 20429, 429),
    "provider answers 500, having accepted": _with(_spoil_a_text, "refuse", 20500, 500, **_AFTER),
    "provider answers 503": _with(_spoil_a_text, "refuse", 20503, 503),
    "provider refuses a text for good": _with(_spoil_a_text, "refuse", 21612),
    "webhook is lost": _with(_write, "sms", 0),
    "webhook is repeated": _with(_write, "sms", 3),
    "mail is repeated": _with(_write, "email", 3),
    "SMTP stalls": _delay_a_mail,
    "SMTP stalls while the debtor says stop": _stop_during_a_mail,
    "SMTP answers 451": _with(_spoil_a_mail, "refuse", "END", "451 4.3.0 Try later"),
    "SMTP answers 550": _with(_spoil_a_mail, "refuse", "RCPT", "550 5.1.1 No such user"),
    "SMTP hangs up, having accepted": _with(_spoil_a_mail, "drop", "END"),
    "stop while a text waits": _with(_stop_while_a_message_waits, "sms"),
    "stop while a mail waits": _with(_stop_while_a_message_waits, "email"),
    "IMAP stalls": _stall_imap,
}
