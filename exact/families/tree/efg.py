"""Gambit's extensive-form files, which list a tree's nodes in preorder."""

import re
from collections.abc import Callable
from itertools import chain
from operator import add
from typing import Any

from exact.base.errors import InputError
from exact.base.rationals import Rational, text
from exact.families.tree.chance import chances_or_formulas
from exact.families.tree.game import GameTree
from exact.families.tree.nodes import Draw, End, FlatTree, InformationSet, Move, distinct_names
from exact.formats.doubles import respelling
from exact.formats.gambit import (
    DEFAULT_PLAYERS,
    Spelling,
    read_heading,
    read_payoffs,
    reserved_labels,
)
from exact.formats.tokens import STRING, Tokens

# The braces of an outcome are the only ones without a name inside.
_PAYOFFS = re.compile(rf'{STRING}|\{{([^{{}}"]*)\}}')


def read_efg(source: str, floats: bool | None = None) -> GameTree:
    """A tree of any number of players. Outcomes on the way to an end are added up."""
    tokens = Tokens(source, respelling(" ".join(filter(None, _PAYOFFS.findall(source))), floats))
    names = read_heading(tokens, "EFG", "2")
    reader = _Reader(tokens, Spelling.from_comment(tokens), len(names), floats)
    players = tuple(map(reader.spelling.read, names))
    game = GameTree(reader.read_tree(), players=None if players == DEFAULT_PLAYERS else players)
    game._set(_node_names=reader.node_names)
    return game


class _Reader:
    def __init__(
        self, tokens: Tokens, spelling: Spelling, players: int, floats: bool | None
    ) -> None:
        self.tokens, self.spelling, self.players, self.floats = tokens, spelling, players, floats
        self.tree = FlatTree([], [[] for _ in range(players)])
        self.places: list[dict[int, int]] = [{} for _ in range(players)]  # by set number
        self.descriptions: dict[str, tuple[str, Any, int]] = {}  # a name, a content and a position
        self.node_names: dict[tuple[int, str], str] = {}  # of unnamed sets, by player and number

    def read_tree(self) -> FlatTree:
        tokens = self.tokens
        pending = [End((0,) * self.players)]  # for each node still to come, the outcomes above it
        while pending:
            paid = pending.pop()
            kind = tokens.expect("p", "c", "t", wanted="a node, which starts with p, c or t")
            name = tokens.string("the node's name")
            width = 0 if kind == "t" else self._add_move(name) if kind == "p" else self._add_draw()
            if number := tokens.integer("an outcome's number, or 0 for none"):
                _, payoffs = self._described(f"outcome {number}", self._read_outcome)
                paid = End(tuple(map(add, paid.payoffs, payoffs)))
            elif tokens.at_string:
                raise tokens.error("outcome 0 stands for no outcome, and takes no description")
            if kind == "t":
                self.tree.add(paid)
            pending += [paid] * width
        tokens.expect_end("the tree's last node")
        for sets, places in zip(self.tree.sets, self.places, strict=True):
            names = distinct_names([each.name for each in sets], places)
            sets[:] = map(InformationSet, names, [each.actions for each in sets])
        return self.tree

    def _add_move(self, node_name: str) -> int:
        player = self.tokens.integer(f"the player's number, 1 to {self.players}", 1, self.players)
        number = self.tokens.integer("the information set's number")
        what = f"player {player}'s information set {number}"
        name, actions = self._described(what, lambda: self._read_actions(self._read_label))
        if node_name and not name:
            self.node_names.setdefault((player - 1, str(number)), self.spelling.read(node_name))
        places = self.places[player - 1]
        if number not in places:
            places[number] = len(places)
            self.tree.sets[player - 1].append(InformationSet(name, actions))
        self.tree.add(Move(player - 1, places[number]))
        return len(actions)

    def _add_draw(self) -> int:
        number = self.tokens.integer("the information set's number")
        _, draw = self._described(f"chance's information set {number}", self._read_draw)
        self.tree.add(draw)
        return len(draw.chances)

    def _described(self, what: str, read: Callable[[], Any]) -> tuple[str, Any]:
        """A set or an outcome. After its first use, its description is optional and must agree."""
        tokens, earlier = self.tokens, self.descriptions.get(what)
        start, name = tokens.position, ""
        if tokens.at_string or not (earlier or tokens.next == "{"):  # a name may be left out
            name = self.spelling.read(tokens.string(f"the name of {what}, which is new,"))
        if not earlier:
            earlier = self.descriptions[what] = name, read(), start
        elif tokens.next == "{" and read() != earlier[1]:
            place = tokens.place(earlier[2])
            raise tokens.error(f"{what} differs from its description at {place}", start)
        return earlier[:2]

    def _read_label(self) -> str:
        return self.spelling.read(self.tokens.string("an action's name"))

    def _read_actions(self, read: Callable[[], Any]) -> tuple[Any, ...]:
        start = self.tokens.position
        if actions := self.tokens.braced(read, "the actions"):
            return tuple(actions)
        raise self.tokens.error("an information set needs at least one action", start)

    def _read_draw(self) -> Draw:
        def branch() -> tuple[str, str]:
            label, spelling = self._read_label(), self.tokens.next
            self.tokens.number("the action's probability")
            return label, spelling

        start = self.tokens.position
        names, spellings = zip(*self._read_actions(branch), strict=True)
        try:
            chances = chances_or_formulas(spellings, self.floats)
        except InputError as error:
            raise self.tokens.error(error, start) from None
        return Draw(names, chances)

    def _read_outcome(self) -> tuple[Rational, ...]:
        self.tokens.expect("{", wanted="{ before the payoffs")
        return read_payoffs(self.tokens, self.players)


def write_efg(game: GameTree) -> str:
    """A file that Gambit reads, and that reads back as the same game."""
    players = game.players or DEFAULT_PLAYERS
    spelling = Spelling.for_labels(
        chain(
            players,
            *((each.name, *each.actions) for sets in game.sets for each in sets),
            *(node.names for node in game.nodes if isinstance(node, Draw)),
        ),
        reserved_labels(players),
    )
    lines = [f'EFG 2 R "" {spelling.write_list(players)}', spelling.comment, ""]
    outcomes: dict[End, int] = {}
    draws = 0
    for node in game.nodes:
        if isinstance(node, Move):
            name, actions = game.sets[node.player][node.place]
            described = f"{spelling.write(name)} {spelling.write_list(actions)}"
            lines.append(f'p "" {node.player + 1} {node.place + 1} {described} 0')
        elif isinstance(node, Draw):
            draws += 1
            branches = (f"{spelling.write(name)} {text(p)}" for name, p in zip(*node, strict=True))
            lines.append(f'c "" {draws} "" {{ {" ".join(branches)} }} 0')
        else:
            number = outcomes.setdefault(node, len(outcomes) + 1)
            payoffs = ", ".join(map(text, node.payoffs))
            lines.append(f't "" {number} "" {{ {payoffs} }}')
    return "\n".join(lines) + "\n"
