"""Order numbers, codes, amounts and dates that nothing supports."""

from collections.abc import Iterator, Sequence
from datetime import date, timedelta
from string import ascii_lowercase

from service.agent.claims import mentions
from service.agent.claims.clauses import Clause, Sentence, disowned, may_echo
from service.agent.claims.known import Known, occurs, sums

_FEW = 40
"""Among more amounts than this, almost any number is the sum or difference of some pair."""


def unsupported(sentences: Sequence[Sentence], known: Known) -> Iterator[str]:
    """Quote each figure that the evidence does not give."""
    grammar = known.grammar
    money: list[tuple[str, int]] = []
    for sentence in sentences:
        for clause in sentence.clauses:
            for code in _unknown_codes(clause, known):
                if not _code_excused(code.value, clause, sentence, known):
                    yield clause.quote[code.start : code.end]
            dates = mentions.dates(clause.text, known.evidence.today, grammar)
            for when in {each.days: each for each in dates}.values():
                if not _date_holds(when, clause, sentence, known):
                    yield clause.quote[when.start : when.end]
            amounts = mentions.amounts(clause.text, grammar)
            if any(each.cents not in known.amounts for each in amounts) and may_echo(
                clause, sentence, grammar
            ):
                amounts = [
                    a for a in amounts if a.cents in known.amounts or a.cents not in known.heard_amounts
                ]
            money += [(clause.quote[each.start : each.end], each.cents) for each in amounts]
    doubtful = _underivable([cents for _, cents in money], known) if money else set()
    yield from (quote for quote, cents in money if cents in doubtful)


def _unknown_codes(clause: Clause, known: Known) -> Iterator[mentions.Mention]:
    if not any(map(str.isdigit, clause.text)):
        return
    for order in mentions.orders(clause.text, known.grammar):
        # A short number may well be among the facts as something else, such as a card's last digits.
        if order.value not in known.orders and not (len(order.value) > 6 and known.has_code(order.value)):
            yield order
    for code in mentions.marked(clause.text) + mentions.codes(clause.text, known.grammar):
        if not known.has_code(code.value):
            yield code


def _code_excused(code: str, clause: Clause, sentence: Sentence, known: Known) -> bool:
    words = known.grammar.words
    if words.example.search(sentence.text):
        return True
    if not any(occurs(form, known.heard) for form in (code, code.lstrip(ascii_lowercase) or code)):
        return occurs(code, known.said)
    echo = may_echo(clause, sentence, known.grammar) or words.asks.search(sentence.text)
    return bool(echo) or occurs(code, known.vouched)


def _underivable(stated: list[int], known: Known) -> set[int]:
    """The stated amounts that are neither known nor a sum or difference of known ones."""
    missing = set(stated) - known.amounts
    if not missing:
        return missing
    said = known.amounts_in(known.said)
    if echoed := set(said) & known.heard_amounts:
        echoed -= set(known.amounts_in(known.vouched))
        said = [each for each in said if each not in echoed]
    missing -= set(said)
    for order in known.orders.values():
        parts = sums(order.lines)
        missing -= parts | {order.total - part for part in parts}
    missing -= sums([order.total for order in known.orders.values() if order.total])
    pool = known.amounts if len(known.amounts) <= _FEW else set(said[-_FEW // 2 :])
    missing = {each for each in missing if not _pair(each, pool)}
    # A reply that shows its working: each result may build on the amounts stated around it.
    for each in [amount for amount in dict.fromkeys(stated) if amount in missing][:10]:
        shown = [amount for amount in stated if amount not in missing][:_FEW]
        if _pair(each, pool | set(shown)) or _worked_out(each, shown) or _worked_out(each, said[-8:]):
            missing.remove(each)
    return missing


def _pair(amount: int, pool: set[int]) -> bool:
    return any(amount + part in pool or amount - part in pool for part in pool)


def _worked_out(amount: int, parts: list[int]) -> bool:
    """Whether adding some parts, or adding and subtracting a few neighbouring ones, gives `amount`."""
    if amount in sums(parts):
        return True
    for start in range(len(parts)):
        totals = {0}
        for part in parts[start : start + 6]:
            totals = {total + sign * part for total in totals for sign in (-1, 0, 1)}
        if amount in totals:
            return True
    return False


def _date_holds(when: mentions.When, clause: Clause, sentence: Sentence, known: Known) -> bool:
    words = known.grammar.words
    role = _role(clause, when, known)
    if role is None and not when.calendar:
        return True
    if role == "due":
        named = [known.orders[order] for order in known.orders_in(sentence.text) if order in known.orders]
        days = (
            known.due if not named else {day for order in named for day in order.due} or _unowned_due(known)
        )
    else:
        days = known.delivered if role == "delivered" else known.dates
    if when.days & days:
        return True
    prose = known.prose_dates
    if when.counts:  # "in 3 to 5 days" may be the shop's policy
        if words.general.search(sentence.text) or when.counts <= {n for each in prose for n in each.counts}:
            return True
    elif role is None and when.days & _deadlines(prose, known):
        return True
    if any(each.calendar and each.days & when.days for each in prose):
        return True
    if disowned(clause, known.grammar):
        return True
    said = known.said_due if role == "due" else known.said_dates
    return any(each.days == when.days or (each.calendar and each.days & when.days) for each in said)


def _role(clause: Clause, when: mentions.When, known: Known) -> str | None:
    """Whether a date is given as that of a coming delivery, of a past one, or of neither."""
    words = known.grammar.words
    if words.not_delivery.search(clause.text):
        return None
    roles = (("delivered", words.delivered), (None, words.event), ("due", words.due))
    for text in (clause.text, clause.scope):
        start = text.find(clause.text) + when.start
        end = start + when.end - when.start
        # The nearest word decides, and one before the date is nearer than one after it.
        markers = [
            (max(start - match.end(), 2 * (match.start() - end), 0), index)
            for index, (_, pattern) in enumerate(roles)
            for match in pattern.finditer(text)
        ]
        if markers:
            role = roles[min(markers)[1]][0]
            return "due" if role == "delivered" and when.counts else role
    # In talk about an order, a coming day with nothing else to explain it is a delivery date.
    coming = not when.counts and not when.calendar and max(when.days, default=date.min) > known.evidence.today
    return "due" if coming else None


def _unowned_due(known: Known) -> set[date]:
    return known.due - {day for order in known.orders.values() for day in order.due}


def _deadlines(prose: set[mentions.When], known: Known) -> set[date]:
    """Known days plus a policy's number of days, such as the last day for a return."""
    counts = {count for each in prose for count in each.counts if count < 400}
    return {day + timedelta(count) for day in known.dates if day.year < 9000 for count in counts}
