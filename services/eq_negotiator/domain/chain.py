"""The record's hashes, and checking them. docs/record.md gives the same in words."""

import hashlib
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

TENANT_CHAIN = "tenant"
_ERASED = "erased"
_MOST_FAULTS_KEPT = 20


@dataclass(frozen=True)
class Entry:
    """`Entry` in record_service.proto explains each field."""

    sequence: int
    chain: str
    position: int
    kind: str
    time: str
    content: str
    salt: str
    commitment: str
    chain_hash: str
    tenant_hash: str


@dataclass(frozen=True)
class Checkpoint:
    tenant: str
    sequence: int
    tenant_hash: str


def digest(*parts: object) -> str:
    return hashlib.sha256("\n".join(map(str, parts)).encode(errors="surrogatepass")).hexdigest()


def chain_hash(
    previous: str, sequence: int, chain: str, position: int, kind: str, time: str, commitment: str
) -> str:
    return digest(previous, sequence, chain, position, kind, time, commitment)


@dataclass
class Verification:
    entries: int = 0
    erased: int = 0
    fault_count: int = 0
    # The first few, so that a wholly wrong record needs no more memory than a right one.
    faults: list[str] = field(default_factory=list)

    def add_fault(self, fault: str) -> None:
        self.fault_count += 1
        if len(self.faults) < _MOST_FAULTS_KEPT:
            self.faults.append(fault)


@dataclass(slots=True)
class _Chain:
    """All that is remembered of a chain, however long it is."""

    position: int = 0
    chain_hash: str = ""
    # Erasure takes all of a chain so far, so none can have happened after an entry with content.
    has_content: bool = False
    # Entries without content that no erasure has yet accounted for, and the first few of those.
    blank_count: int = 0
    blanks: tuple[int, ...] = ()


def verify(
    entries: Iterable[Entry], checkpoints: Sequence[Checkpoint] = (), *, one_chain: bool = False
) -> Verification:
    """Checks a tenant's whole record, or with `one_chain` a single negotiation's part of it."""
    result = Verification()
    last: Entry | None = None
    chains = defaultdict(_Chain, {TENANT_CHAIN: _Chain(has_content=True)})
    wanted = {checkpoint.sequence for checkpoint in checkpoints}
    hashes = {0: ""}
    for entry in entries:
        chain = chains[entry.chain]
        fault = _chain_fault(entry, chain)
        if fault := fault or (None if one_chain else _tenant_fault(entry, last)):
            result.add_fault(f"entry {entry.sequence} ({entry.chain}): {fault}")
        if not (entry.content or entry.salt):
            result.erased += 1
            chain.blank_count += 1
            chain.blanks = (*chain.blanks, entry.sequence)[:_MOST_FAULTS_KEPT]
        else:
            if entry.kind == _ERASED and not fault and not chain.has_content:
                chain.blank_count, chain.blanks = 0, ()
            chain.has_content = True
        if entry.sequence in wanted:
            hashes[entry.sequence] = entry.tenant_hash
        last, chain.position, chain.chain_hash = entry, entry.position, entry.chain_hash
        result.entries += 1

    for name, chain in chains.items():
        for sequence in chain.blanks:
            fault = "its content is gone, and no erasure is on record"
            result.add_fault(f"entry {sequence} ({name}): {fault}")
        result.fault_count += chain.blank_count - len(chain.blanks)
    for checkpoint in checkpoints:
        if checkpoint.sequence not in hashes:
            fault = "the record does not reach it: the end was cut off"
        elif hashes[checkpoint.sequence] != checkpoint.tenant_hash:
            fault = "the record up to it is not the one that it was taken from"
        else:
            continue
        result.add_fault(f"checkpoint {checkpoint.sequence}: {fault}")
    return result


def _chain_fault(entry: Entry, before: _Chain) -> str | None:
    if (entry.content or entry.salt) and digest(entry.salt, entry.content) != entry.commitment:
        return "its content was edited"
    expected = before.position + 1
    if entry.position != expected:
        return f"it is number {entry.position} of its chain, not {expected}: removed or reordered"
    header = (entry.sequence, entry.chain, entry.position, entry.kind, entry.time, entry.commitment)
    if chain_hash(before.chain_hash, *header) != entry.chain_hash:
        return "it, or the entry before it in its chain, was edited"
    return None


def _tenant_fault(entry: Entry, before: Entry | None) -> str | None:
    expected = before.sequence + 1 if before else 1
    if entry.sequence != expected:
        return f"entry {expected} should be here: removed or reordered"
    if digest(before.tenant_hash if before else "", entry.chain_hash) != entry.tenant_hash:
        return "it, or the entry before it, was edited"
    return None
