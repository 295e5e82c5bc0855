"""Letters, stories, treaties and the UN: their forms and panels."""

from discord import ButtonStyle

from cogs.imperium.builder import builder_button
from cogs.imperium.menus import long_menu, page_asked, view_of
from cogs.imperium.wording import motion_in_words, other_party
from cogs.kit.controls import Address, Item, Picker, TextBox, button, option
from cogs.kit.visit import Visit
from engine.core.prose import quoted, shortened
from engine.core.refusal import Refusal
from engine.games.imperium import actions as do
from engine.games.imperium.orders.order import Topic
from engine.games.imperium.orders.reading import read
from engine.games.imperium.state.affairs import Ballot, Pact, Resolution, Treaty
from engine.games.imperium.view import ImperiumView
from engine.games.imperium.words import profiles
from engine.tables.actions import Narrate

_ANSWERS: dict[str, type[do.TreatyAction]] = {
    each.verb: each for each in (do.SignTreaty, do.DeclineTreaty, do.BreakTreaty)
}
_SURE = "sure"


async def post(visit: Visit) -> None:
    if visit.fields:
        await visit.act(Narrate(words=visit.fields["words"], as_gm=False))
        return
    story = TextBox(
        "words",
        "Your story",
        "Everyone sees it, and the GM may reward it.",
        required=True,
        limit=4_000,
    )
    me = (await view_of(visit)).me
    await visit.ask(
        f"News from {me.name}" if me else "A story", visit.address.to("imperium.post"), story
    )


async def write_letter(visit: Visit, to: str, *, anonymous: bool = False) -> None:
    if visit.fields:
        kind = do.SendAnonymously if visit.fields["signature"] == "anonymous" else do.SendLetter
        await visit.act(kind(to=to, words=visit.fields["words"]))
        return
    view = await view_of(visit)
    sender, recipient = view.mine.name, view.find(to).name
    notice = "A spy who steals your plans or theirs this season can read it (N67)."
    signatures = [
        option(f"Signed by {sender}", "signed", chosen=not anonymous),
        option("Anonymous", "anonymous", chosen=anonymous),
    ]
    await visit.ask(
        f"To {recipient}",
        visit.address.to("imperium.letter", recipient),
        TextBox("words", "Your letter", notice, required=True),
        Picker("signature", "Signature", signatures),
    )


def answer_address(here: Address, verb: str, other: int, pact: Pact, number: int) -> Address:
    return here.to("imperium.answer", f"{verb}:{other}:{pact.name}:{number}")


def offer_buttons(here: Address, proposer: int, pact: Pact, number: int) -> list[Item]:
    sign, decline = (answer_address(here, v, proposer, pact, number) for v in ("sign", "decline"))
    return [button(f"Sign the {pact}", sign, ButtonStyle.success), button("Decline", decline)]


async def answer_treaty(visit: Visit) -> None:
    """Breaking a treaty cannot be taken back, so it is asked twice."""
    if (page := page_asked(visit)) is not None:
        await show_treaties(visit, answers_page=page)
        return
    wanted = "".join(visit.values) or visit.address.argument
    verb, other, pact, number, *sure = wanted.split(":")
    nation = (await view_of(visit)).name_of(int(other))
    if verb == do.BreakTreaty.verb and not sure:
        question = f"Break the {Pact[pact]} with {nation}? If it is public, that is aggression."
        await visit.confirm(
            question, "Break it", visit.address.to("imperium.answer", f"{wanted}:{_SURE}")
        )
    else:
        await visit.act(_ANSWERS[verb](nation=nation, pact=Pact[pact], number=int(number)))


async def answer_by_name(visit: Visit, verb: str, nation: str, pact: str | None) -> None:
    """The pact may be left out when there is only one that it could be."""
    view = await view_of(visit)
    parties = {view.mine.id, view.find(nation).id}
    among = view.treaties if verb == do.BreakTreaty.verb else view.offers
    pacts = [pact] if pact else [each.pact for each in among if set(each.parties) == parties]
    if not pacts:
        raise Refusal(
            f"There is nothing to {verb} between you and them.", "See /imperium treaty list."
        )
    if len(pacts) > 1:
        raise Refusal(f"That could be the {' or the '.join(pacts)}.", "Name the pact too.")
    await visit.act(_ANSWERS[verb](nation=nation, pact=pacts[0]))


async def show_treaties(
    visit: Visit, answers_page: int | None = None, offers_page: int | None = None
) -> None:
    view, here, rows = await view_of(visit), visit.address, []
    if view.me:
        if answers := [option(label, value) for label, value in _answers(view, here)]:
            rows.append(
                long_menu(
                    "Sign, decline or break…", here.to("imperium.answer"), answers, answers_page
                )
            )
        if others := [option(each.name, each.name) for each in view.states if each is not view.me]:
            rows.append(
                long_menu("Offer a treaty to…", here.to("imperium.offer"), others, offers_page)
            )
    await visit.panel(profiles.treaties(view), [[each] for each in rows])


def _answers(view: ImperiumView, here: Address) -> list[tuple[str, str]]:
    me = view.mine.id

    def answer(label: str, verb: str, treaty: Treaty) -> tuple[str, str]:
        address = answer_address(here, verb, treaty.other(me), treaty.pact, treaty.number)
        return f"{label}: {treaty.pact} with {other_party(view, treaty)}", address.argument

    received = [each for each in view.offers if each.partner == me]
    return [
        *(answer("Sign", "sign", each) for each in received),
        *(answer("Decline", "decline", each) for each in received),
        *(answer("Take back", "decline", each) for each in view.offers if each.proposer == me),
        *(answer("Break", "break", each) for each in view.treaties if me in each.parties),
    ]


async def offer_treaty(visit: Visit) -> None:
    if (page := page_asked(visit)) is not None:
        await show_treaties(visit, offers_page=page)
        return
    to = "".join(visit.values) or visit.address.argument
    if visit.fields:
        terms = {key: text for key, text in visit.fields.items() if text.strip()}
        await visit.act(do.OfferTreaty(to=to, **terms))
        return
    view = await view_of(visit)
    partner = view.find(to)
    likely = Pact.PEACE if view.at_war(view.mine, partner) else Pact.ALLIANCE
    pacts = [option(each[0].upper() + each[1:], each, chosen=each is likely) for each in Pact]
    secrecy = [option("Public", "no", chosen=True), option("Secret", "yes")]
    await visit.ask(
        f"Treaty with {partner.name}",
        visit.address.to("imperium.offer", partner.name),
        Picker("pact", "Kind", pacts),
        Picker("secret", "Who is told", secrecy),
        TextBox("words", "Its words (optional)", "Only you and they enforce these.", limit=500),
        TextBox("rent", "Rent in gold a season (for a lease)", limit=12),
    )


def ballots(here: Address, resolution: Resolution) -> list[Item]:
    styles = {Ballot.YES: ButtonStyle.success, Ballot.NO: ButtonStyle.danger}
    about = shortened(motion_in_words(resolution), 28)
    return [
        button(
            f"Yes to {resolution.number}: {about}" if ballot is Ballot.YES else ballot.capitalize(),
            here.to("imperium.vote", f"{resolution.number}:{ballot}"),
            styles.get(ballot, ButtonStyle.secondary),
        )
        for ballot in Ballot
    ]


async def show_un(visit: Visit) -> None:
    """A row of ballots for each resolution, four to a page."""
    view, here = await view_of(visit), visit.address
    first = int(here.argument or 0)
    rows = [ballots(here, each) for each in view.resolutions[first : first + 4]]
    last_row = [builder_button("Move, contribute or volunteer", here.table_id, Topic.UN)]
    if len(view.resolutions) > 4:
        following = first + 4 if first + 4 < len(view.resolutions) else 0
        last_row.append(button("More resolutions", here.to("imperium.un", following)))
    await visit.panel(profiles.united_nations(view), [*rows, last_row] if view.me else [])


async def vote(visit: Visit, resolution: str, ballot: str) -> None:
    view, number = await view_of(visit), resolution.strip("# ")
    if number not in (str(each.number) for each in view.resolutions):
        problem = f"Resolution {quoted(number)} is not before the UN now."
        raise Refusal(problem, "See what is: /imperium un list.")
    await visit.file(read(f"vote {ballot} on {number}", view))
