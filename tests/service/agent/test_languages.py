"""German, and a language that has only replies. Every phrase here is model-written."""

import pytest

from prompts.catalog import SHIPPED
from prompts.files import read_mapping
from service.agent.self_service.start_change import _amount
from service.agent.understanding.classifier import Classifier
from service.agent.understanding.phrasebook import PLAIN_PHRASE
from service.store.tables import Action
from tests.vendors import Vendor
from tools import order_numbers

FRENCH = """
ask.unsure: Que puis-je faire pour vous ?
state.proposed: Merci de confirmer.
button.confirm: Je confirme
"""


def add_language(folder, language, replies):
    (folder / language).mkdir(parents=True)
    (folder / language / "replies.yaml").write_text(replies)


def texts_in(value):
    if isinstance(value, str):
        return [value]
    return [
        text for each in (value.values() if isinstance(value, dict) else value) for text in texts_in(each)
    ]


def test_german_has_only_plain_phrases():
    book = read_mapping(SHIPPED / "de/intents.yaml")
    book["currencies"] = list(book["currencies"])  # its values are signs
    assert [text for text in texts_in(book) if not PLAIN_PHRASE.fullmatch(text)] == []
    assert min(map(len, book["examples"].values())) >= 40


async def test_a_german_customer_changes_the_address_and_then_cancels(site):
    chat = await site.chat()
    card = await chat.say("Bitte an die Hauptstraße 5, 10115 Berlin liefern")
    assert card.card("confirm")["lines"][1]["value"].startswith("Hauptstraße 5, Berlin, 10115")
    assert (await chat.say("Ja, bitte")).text == "Bestellung 1001 geht an die neue Adresse."

    card = await chat.say("Ich möchte Bestellung 1001 stornieren")
    for typed in ("Ja, aber nur die Socken", "Ja?"):
        assert (await chat.say(typed)).card("confirm") == card.card("confirm")
    assert (await chat.say("Ja")).text.startswith("Bestellung 1001 ist storniert.")


async def test_a_german_dont_starts_nothing(site):
    chat = await site.chat()
    for typed in (
        "Bitte nicht stornieren",
        "Ich möchte die Bestellung nicht stornieren",
        "Stornieren Sie 1001 bitte nicht",
        "Ich will nicht, dass Sie 1001 stornieren",
        "Ich moechte 1002 nicht zurueckgeben",
    ):
        assert (await chat.say(typed)).text == "In Ordnung, ich veranlasse das nicht."
    assert await site.rows(Action) == []


@pytest.mark.parametrize(
    ("asks", "refuses"),
    [
        ("Bestellung 1001 stornieren", "Nein, lieber morgen"),
        ("Bestellung 1001 stornieren", "Ich behalte sie"),
        ("cancel 1001", "no sorry, rather tomorrow"),
    ],
)
async def test_a_no_never_brings_the_same_card_back(site, asks, refuses):
    chat = await site.chat()
    await chat.say(asks)
    assert [card["type"] for card in (await chat.say(refuses)).cards] == ["receipt"]
    assert {each.state for each in await site.rows(Action)} == {"declined"}


async def test_a_german_denial_reports_nothing_and_a_country_is_kept(site):
    for typed in ("Bestellung 1003 ist nicht beschädigt", "Die Stornierung von 1001 hat sich erledigt"):
        assert not {"handoff", "confirm"} & {card["type"] for card in (await site.ask(typed)).cards}
    card = await site.ask("Bitte Adresse von 1001 ändern: Hauptstraße 5, 10115 Berlin, Deutschland")
    assert (await site.action(card)).arguments["address"]["country"] == "Deutschland"


async def test_german_questions_and_amounts_are_read(site):
    chat = await site.chat()
    assert "Erstattungen gehen auf" in (await chat.say("Wie lange dauert die Erstattung?")).text
    assert "sehe ich keine" in (await chat.say("Ich habe meine Erstattung noch nicht erhalten")).text
    card = await chat.say("Bitte erstatten Sie mir 20,50 $ für Bestellung 1002")
    assert card.card("confirm")["lines"][0]["value"].startswith("20,50")
    await chat.say("Nein")
    assert (await site.action(card)).state == "declined"
    assert _amount("1.500€", "EUR", site.waybill.catalog.replies("de")) == 1500


def test_a_postcode_or_an_amount_is_no_order_number():
    assert order_numbers.find("1001 an Hauptstraße 5, 10115 Berlin, und 1299,50 € zurück") == ["1001"]


def test_which_language_a_message_is_in(tmp_path):
    for language in ("fr", "nl"):
        add_language(tmp_path, language, "")
    expected = {
        "en": ["yes", "Order 1001", "track my parcel"],
        "de": ["Nein", "Bestellung 1001", "Wo steckt das Päckchen?"],
        "nl": ["Waar is mijn bestelling?"],
        None: ["ok", "1002", "Ja", "super", "Müllerstraße", "Unter den Linden 5, 10117 Berlin", "a@b.de"],
    }
    classifier = Classifier.load([SHIPPED, tmp_path])
    wanted = {text: language for language, texts in expected.items() for text in texts}
    assert {text: classifier.language_of(text) for text in wanted} == wanted


async def test_a_language_with_only_replies_is_recognised_and_confirms(launch, tmp_path):
    add_language(tmp_path / "config", "fr", FRENCH)
    site = await launch()
    chat = await site.chat()
    assert (await chat.say("Je voudrais annuler ma commande")).text == "Que puis-je faire pour vous ?"
    card = await chat.press("cancel_order", "1001")
    await chat.say("Non")
    assert (card.text, (await site.action(card)).state) == ("Merci de confirmer.", "declined")

    for typed in ("Oui 1001", "Oui ?", "Oui, mais seulement les chaussettes"):
        card = await chat.press("cancel_order", "1001")
        await chat.say(typed)
        assert (await site.action(card)).state == "proposed"
    await chat.say("Je confirme")
    assert (await site.action(card)).state == "done"

    card = await chat.press("request_refund", "1002", amount="5")
    await chat.say("Oui !")
    assert (await site.action(card)).confirmed_at


async def test_a_model_is_told_the_hours_and_hotline_of_the_customers_language(launch, tmp_path):
    (tmp_path / "config").mkdir()
    (tmp_path / "config/shop.yaml").write_text(
        "hotline: {en: 020 1111, de: 030 2222}\nhours: {en: [], de: [Sun 09:00-10:00]}"
    )
    site = await launch(primary=(model := Vendor("[[hello]]")))
    await site.ask("Guten Tag")
    system, latest = (message["content"] for message in model.requests[0]["messages"])
    assert "030 2222" in system and "020 1111" not in system and "team is not working" in latest


async def test_the_console_is_not_offered_in_german(site, sign_in):
    lead = await sign_in(site)
    page = (await lead.http.get("/console/queue?language=de", follow_redirects=True)).text
    assert '<html lang="en">' in page and 'lang="zh"' in page and 'lang="de"' not in page


@pytest.mark.parametrize("typo", ["retrun", "exchnage"])
async def test_a_verb_with_two_letters_swapped_is_mended(site, typo):
    """One among the examples would count as a word of its own."""
    reply = await site.ask(f"{typo} order 1003")
    assert (reply.all("tracking"), bool(reply.buttons or reply.all("confirm"))) == ([], True)
