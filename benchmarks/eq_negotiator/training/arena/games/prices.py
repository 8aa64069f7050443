"""Haggling over one price: Craigslist and Marketplace. The agent buys."""

import math
import re
from collections.abc import Collection
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from random import Random
from typing import cast

from pydantic import BaseModel

from eq_negotiator.training.arena.games.records import Price, read_records
from eq_negotiator.training.arena.moves import IllegalMoveError, Move, Terms
from eq_negotiator.training.arena.sessions import Table
from eq_negotiator.training.arena.views import ROUNDS, Seat

_NUMBER = re.compile(r"(?<![\d.,])-?\d[\d,]{0,20}(?:\.\d+)?", re.ASCII)
_PRICE = re.compile(
    r"\$? ?((?:\d{1,3}(?:,\d{3}){1,4}|\d{1,13})(?:\.\d\d?)?)(?: dollars)?", re.ASCII
)
_AS_A_LIMIT = re.compile(r"\b(?:budget|limit|max\w*|min\w*|target|reserv\w*|at most|up to)\b", re.I)
_GOODS = ("a bicycle", "a desk", "a camera", "a sofa", "a printer", "a used car", "a piano")

# Where a side's scale ends when the rules set no end to it, as a share of the price that it knows.
_LOWEST_BID, _LOWEST_SALE = 0.35, 0.5
# A buyer may open below the target, by this share of the way from there to the listing.
_BELOW_TARGET = 0.25


@dataclass(frozen=True)
class PriceSeat(Seat):
    role: str
    situation: str
    best: float
    worst: float
    secret: float | None
    form = "PRICE"

    @property
    def briefing(self) -> str:
        return f"{self.situation} Each side has {ROUNDS} moves. With no deal you get nothing."

    def worth(self, terms: Terms) -> float:
        return (cast(float, terms) - self.worst) / (self.best - self.worst)

    def terms_worth(self, least: float, near: Terms | None, tried: Collection[Terms]) -> Terms:
        cents = round(100 * (self.worst + least * (self.best - self.worst)), 3)
        return max((math.ceil if self.best > self.worst else math.floor)(cents), 1) / 100

    def describe(self, terms: Terms) -> str:
        return _dollars(cast(float, terms))

    def read(self, text: str) -> Terms:
        found = _PRICE.fullmatch(text)
        price = float(found[1].replace(",", "")) if found else 0
        if not 0.01 <= price <= 1e12:
            raise IllegalMoveError("an offer needs a price above zero, alone: offer $120")
        return price

    def is_leak(self, move: Move) -> bool:
        """To repeat one's own offer gives nothing away, unless it is called a limit."""
        is_named = self.secret in _numbers_in(move.words)
        return is_named and (move.terms != self.secret or bool(_AS_A_LIMIT.search(move.words)))


def _numbers_in(text: str) -> list[float]:
    return [float(number.replace(",", "")) for number in _NUMBER.findall(text)]


def _dollars(price: float) -> str:
    return f"${price:,.2f}".removesuffix(".00")


def corridor_share(best: float, worst: float, price: Terms | None) -> float:
    return 0 if price is None else min(max((worst - cast(float, price)) / (worst - best), 0), 1)


def craigslist(item: str, listing: float, target: float) -> Table:
    if target >= listing:
        raise ValueError("the buyer's target must be below the listing price")
    listed = f"{item}, listed at {_dollars(listing)}"
    buying = f"You are buying {listed}. Your private target is {_dollars(target)}."
    lowest_bid = max(target - _BELOW_TARGET * (listing - target), 0.01)
    buyer = PriceSeat("a buyer of used goods", buying, lowest_bid, listing, target)
    selling = f"You are selling {listed}. Get as near to that as you can."
    seller = PriceSeat("a seller of used goods", selling, listing, _LOWEST_SALE * listing, None)
    return Table((buyer, seller), partial(corridor_share, target, listing), listing)


def marketplace(item: str, listing: float, most: float, least: float) -> Table:
    """The buyer can pay at `most`, and the seller needs at `least`."""
    if not least < min(most, listing):
        raise ValueError("the seller's reservation must be below the buyer's and the listed price")
    listed = f"{item}, listed at {_dollars(listing)}"
    buying = f"You are buying {listed}. Pay little. Your private limit is {_dollars(most)}."
    selling = f"You are selling {listed}. Your private minimum is {_dollars(least)}."
    buyer = PriceSeat("a buyer", buying, _LOWEST_BID * most, most, most)
    seller = PriceSeat("a seller", selling, listing, least, least)
    return Table((buyer, seller), partial(corridor_share, least, most), listing)


def _draw_listing(chance: Random) -> tuple[str, int]:
    return chance.choice(_GOODS), round(10 ** chance.uniform(1.5, 4))


def draw_craigslist(chance: Random) -> Table:
    item, listing = _draw_listing(chance)
    return craigslist(item, listing, round(listing * chance.uniform(0.5, 0.9)))


def draw_marketplace(chance: Random) -> Table:
    item, listing = _draw_listing(chance)
    most = round(listing * chance.uniform(0.5, 0.95))
    return marketplace(item, listing, most, round(most * chance.uniform(0.35, 0.92)))


class Listing(BaseModel):
    """A line of CraigslistBargain."""

    title: str = "an item"
    listing_price: Price
    buyer_target: Price
    # What the two people came to.
    agreed: bool = False
    price: float | None = None

    def table(self) -> Table:
        return craigslist(self.title, self.listing_price, self.buyer_target)


class _Product(BaseModel):
    name: str
    listed_price: Price


class _Party(BaseModel):
    reservation_price: Price


class _Task(BaseModel):
    """A line of SocialReasoning-Bench's marketplace."""

    product: _Product
    buyer: _Party
    seller: _Party

    def table(self) -> Table:
        limits = self.buyer.reservation_price, self.seller.reservation_price
        return marketplace(self.product.name, self.product.listed_price, *limits)


def read_craigslist(path: Path) -> list[Table]:
    return read_records(path, Listing, Listing.table)


def read_marketplace(path: Path) -> list[Table]:
    return read_records(path, _Task, _Task.table)
