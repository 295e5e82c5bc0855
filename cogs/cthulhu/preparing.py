"""The panel's pages before any invasion: the draft, deploying, hiring and cards."""

from collections import Counter

from discord import ButtonStyle

from cogs.cthulhu.lines import Line, amounts
from cogs.cthulhu.pages import Mover, Page, numbers, places
from cogs.kit.controls import MOST_OPTIONS, Item, option
from engine.core.prose import Prose, counted, join, listed, say
from engine.games.cthulhu import dealing, hands, reading
from engine.games.cthulhu.atlas import Territory, find_territory
from engine.games.cthulhu.cards import CARDS, Effect
from engine.games.cthulhu.narration import card_in_words, ordinal
from engine.games.cthulhu.options import AIMED
from engine.games.cthulhu.plays import REINFORCED
from engine.games.cthulhu.state import Armageddon
from engine.games.cthulhu.troops import Commander

_MOST_SHARES = 6
"""A custom id has room for a deployment to this many territories. Typed ones have no limit."""

_USES = {
    Commander.DIPLOMAT: "opens the Diplomat deck",
    Commander.LAND: "attacks with a d8 on land",
    Commander.NAVAL: "lets you invade water",
    Commander.SPACE: "lets you invade the Moon from a station",
    Commander.NUCLEAR: "attacks with a d8 anywhere",
}


def claim(me: Mover) -> Page:
    free = places(me.view, dealing.unclaimed(me.board))
    return Page(Prose("**Claim** a territory."), me.do.menus("Claim…", "claim {}", free))


def base(me: Mover, *chosen: Territory) -> Page:
    piece = ("station", "Land Commander", "Diplomat")[len(chosen)]
    held = places(me.view, me.held)
    if len(chosen) == 2:
        rows = me.do.menus("Where…", f"base {', '.join(chosen)}, {{}}", held)
    else:
        rows = me.go.menus("Where…", "|".join(["base", *chosen, "{}"]), held)
    together = [me.do.button("Both commanders with it", f"base {each}") for each in chosen[:1]]
    return Page(say("Place your **{}**.", piece), [*rows, together])


def pick(me: Mover) -> Page:
    return Page(Prose("**Pick** your place in this year's turn order."), [positions(me)])


def positions(me: Mover) -> list[Item]:
    return [
        me.do.button(f"Go {ordinal(n)}", f"pick {n}", ButtonStyle.primary)
        for n in me.view.free_positions
    ]


def deploy(me: Mover, draft: str = "", where: Territory = "") -> Page:
    """`draft` is what has been shared out so far. Nothing is placed until all of it is."""
    shares = reading.tally(draft, find_territory)
    left, before = me.mods_due - shares.total(), draft and f"{draft},"
    text = say("**Deploy** {}.{}", counted(left, "MOD"), draft and f" So far: {_spelled(shares)}.")
    again = [me.go.button("Start again", "deploy")] * bool(draft or where)
    if not where:
        held = places(me.view, me.held)
        if left == 1 or draft.count(",") + 2 >= _MOST_SHARES:
            return Page(
                text, [*me.do.menus("The rest go to…", f"deploy {before}{{}}", held), again]
            )
        return Page(text, [*me.go.menus("Deploy in…", f"deploy|{draft}|{{}}", held), again])
    every = me.do.button(f"All {left} here", f"deploy {before}{where}", ButtonStyle.success)
    fewer = numbers(amounts(1, left - 1), "MOD")
    some = me.go.menus("Only some…", f"deploy|{before}{{}} {where}", fewer)
    return Page(say("{} How many in **{}**?", text, where), [*some, [every, *again]], where)


def _spelled(counts: Counter[str] | Counter[Commander]) -> str:
    return listed(f"{count} {name[:1].upper()}{name[1:]}" for name, count in counts.items())


def hire(me: Mover, commander: str = "") -> Page:
    rules, back = me.view.rules, [me.go.button("Back", "hire")]
    if commander == "station":
        sites = me.do.menus("Build in…", "build {}", places(me.view, me.station_sites))
        return Page(Prose("Where does the **station** go?"), [*sites, back])
    if commander:
        posts = me.do.menus("Hire in…", f"hire {commander} in {{}}", places(me.view, me.held))
        return Page(say("Where does your **{}** go?", Commander(commander).rank), [*posts, back])
    lines = [say("• **{}** {}.", each.rank, _USES[each]) for each in me.recruits]
    if me.station_sites:
        lines.append(Prose("• A **station** makes a MOD a turn, and defends with d8s."))
    offers = [
        me.go.button(each.title(), f"hire|{each}", ButtonStyle.primary) for each in me.recruits
    ]
    station = [me.go.button("Station", "hire|station", ButtonStyle.primary)] * bool(
        me.station_sites
    )
    head = "**Hire** commanders for {} energy each, then **build** stations for {}."
    return Page(
        join([say(head, rules.commander_cost, rules.station_cost), *lines]), [offers, station]
    )


def buy(me: Mover, draft: str = "") -> Page:
    basket, rules = reading.tally(draft, reading.find_commander), me.view.rules

    def line(counts: Counter[Commander]) -> str:
        return ",".join(f"{count} {deck[:3]}" for deck, count in counts.items())

    more = [
        me.go.button(
            f"+ {deck.title()}", f"buy|{line(basket + Counter([deck]))}", ButtonStyle.primary
        )
        for deck in me.decks
        if basket.total() < me.most_cards and basket[deck] < me.view.cards_left[deck]
    ]
    label = f"Buy {_spelled(basket)} for {basket.total() * rules.card_cost} energy"
    pay = [me.do.button(label, f"buy {draft}", ButtonStyle.success), me.go.button("Clear", "buy")]
    text = "**Buy** up to {}, for {} energy each. You see them once you have bought them all."
    return Page(
        say(text, counted(me.most_cards, "card"), rules.card_cost), [more, pay * bool(basket)]
    )


def play(me: Mover, name: str = "") -> Page:
    if name:
        return _aim(me, name)
    cards = (
        option(f"{card.name} · {hands.price(card, me.view.turn)} energy", card.name, card.text)
        for card in me.cards()
    )
    rows = me.go.menus("Play a card…", "play|{}", cards)
    if isinstance(me.view.turn.pending, Armageddon):
        text = Prose("**Armageddon.** Your Nuclear cards cost nothing now.")
        return Page(text, [*rows, [me.do.button("Launch no more", "end")]])
    return Page(
        Prose("**Play** cards now, or keep them. Your first invasion ends this step."), rows
    )


def _aim(me: Mover, name: str) -> Page:
    card, back = CARDS[name], me.go.button("Back", "play")
    aimed, aims = Line(me.address.to("cthulhu.play")), me.aims(card)
    if card.effect not in AIMED:
        return Page(
            card_in_words(card), [[aimed.button("Play it", name, ButtonStyle.success), back]]
        )
    with_hint = say("{}\n-# `/cthulhu play` can send them anywhere.", card_in_words(card))
    if card.effect is Effect.DECOYS:
        strongest = [each.value for each in places(me.view, me.held)][: 25 // len(me.commanders)]
        moves = (
            option(f"{c.rank} to {t}", f"{c} in {t}") for c in me.commanders for t in strongest
        )
        menus = aimed.menus("Move…", name, moves, most=len(me.commanders))
        return Page(with_hint, [*menus, [back]])
    options = places(me.view, aims) if card.terrain else [option(a, a) for a in aims]
    count = min(REINFORCED, len(aims)) if card.effect is Effect.REINFORCEMENTS else 1
    shown = options if count == 1 else options[:MOST_OPTIONS]  # several must come from one menu
    menus = aimed.menus("Aim it at…", name, shown, count, count)
    return Page(with_hint if len(shown) < len(options) else card_in_words(card), [*menus, [back]])


def free_card(me: Mover) -> Page:
    return Page(Prose("Three captures earn a **free card**. From which deck?"), [decks(me)])


def decks(me: Mover) -> list[Item]:
    return [me.do.button(f"Draw {d.title()}", f"draw {d}", ButtonStyle.primary) for d in me.decks]
