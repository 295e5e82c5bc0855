"""Ways to spoil the evidence of a good run, each with the check that must then complain."""

from dataclasses import replace

from benchmarks.crowd import audit

TAMPERINGS = []


def caught_by(check, complaint):
    def register(tamper):
        TAMPERINGS.append((check, complaint, tamper))
        return tamper

    return register


def imperium(evidence):
    """Its table has had a lock, and then an update with dice and reports."""
    return next(each for each in evidence.outcomes if each.party.script.game == "imperium")


def update(evidence):
    return next(fact for fact in imperium(evidence).facts if fact.verb == "publish")


def a_die(evidence):
    return imperium(evidence).party.table_id, update(evidence).number, 0


def posts(evidence, seat=None):
    table = imperium(evidence).party.table_id
    every = evidence.stored.posts.items()
    return [(n, post) for n, post in every if (post.table_id, post.seat) == (table, seat)]


def silent(evidence):
    return next(each for each in evidence.outcomes if each.clock)


def timeout(evidence):
    return next(fact for fact in silent(evidence).facts if fact.verb == "timeout")


@caught_by(audit.lost, "was confirmed, and gone")
def a_confirmed_move_is_not_stored(evidence, patch):
    kill = evidence.kills[0]
    patch.setattr(kill, "committed", [e for e in kill.committed if e != kill.confirmed[0]])


@caught_by(audit.lost, "has changed or gone")
def a_stored_step_goes_later(evidence, patch):
    patch.delitem(evidence.stored.steps, next(iter(evidence.kills[0].stored.steps)))


@caught_by(audit.applied_twice, "publish, is not in the script")
def an_update_runs_twice(evidence, patch):
    facts, twice = imperium(evidence).facts, update(evidence)
    patch.setattr(imperium(evidence), "facts", [*facts[: twice.number], twice])


@caught_by(audit.applied_twice, "is not in the script")
def other_orders_leave_another_state(evidence, patch):
    patch.setattr(update(evidence), "state", "another")


@caught_by(audit.rolls_changed, "has changed or gone")
def a_die_had_another_face_at_a_kill(evidence, patch):
    *die, face = evidence.stored.rolls[a_die(evidence)]
    patch.setitem(evidence.kills[-1].stored.rolls, a_die(evidence), (*die, face + 1))


@caught_by(audit.rolls_changed, "are not the script's")
def a_die_is_thrown_again(evidence, patch):
    stream, counter, *die = evidence.stored.rolls[a_die(evidence)]
    patch.setitem(evidence.stored.rolls, a_die(evidence), (stream, counter + 1, *die))


@caught_by(audit.rolls_changed, "but the seed gives")
def the_ledger_does_not_follow_from_its_seed(evidence, patch):
    ledger = imperium(evidence).ledger
    chapter = next(each for each in ledger.chapters if each.lines)
    line = chapter.lines[0].model_copy(update={"face": chapter.lines[0].face + 1})
    forged = {"chapters": (chapter.model_copy(update={"lines": (line,)}),)}
    patch.setattr(imperium(evidence), "ledger", ledger.model_copy(update=forged))


@caught_by(audit.rolls_changed, "was shown otherwise")
def the_channel_saw_other_figures(evidence, patch):
    for message in imperium(evidence).party.channel.messages.values():
        patch.setattr(message, "content", message.content.replace("2", "3"))


@caught_by(audit.deadlines_misfired, "has passed, and not fired")
def a_deadline_is_left_overdue(evidence, patch):
    patch.setattr(imperium(evidence), "deadline", evidence.caught_up_to - 1)


@caught_by(audit.deadlines_misfired, "before it was due")
def a_deadline_fires_twice(evidence, patch):
    fired = timeout(evidence)
    again = replace(fired, at=fired.at + 1)
    patch.setattr(silent(evidence), "facts", [*silent(evidence).facts[: fired.number], again])


@caught_by(audit.deadlines_misfired, "its deadline should be")
def a_deadline_is_passed_over(evidence, patch):
    patch.setattr(silent(evidence), "facts", silent(evidence).facts[: timeout(evidence).number - 1])


@caught_by(audit.deadlines_misfired, "was given 2 times")
def a_notice_is_given_twice(evidence, patch):
    patch.setitem(evidence.stored.posts, 0, next(p for _, p in posts(evidence) if p.notice))


@caught_by(audit.posts_astray, "has no post for the channel")
def a_step_is_committed_without_its_post(evidence, patch):
    number = next(n for n, post in posts(evidence) if post.kind == "step")
    patch.delitem(evidence.stored.posts, number)


@caught_by(audit.posts_astray, "has not arrived")
def a_secret_report_never_comes(evidence, patch):
    inbox = imperium(evidence).party.people[1].inbox
    patch.setattr(inbox, "messages", {})


@caught_by(audit.posts_astray, "came before an earlier post")
def two_posts_change_places(evidence, patch):
    (first, earlier), (second, later), *_ = posts(evidence)
    patch.setitem(evidence.stored.posts, first, earlier._replace(message_id=later.message_id))
    patch.setitem(evidence.stored.posts, second, later._replace(message_id=earlier.message_id))
